#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "server/store/chronicle.hpp"

// Keeping history within its budgets.
namespace borough::server {

// What a stop counts for. Even the smallest has a price, so that a budget bounds their number.
std::int64_t room_for_stop(std::int64_t bytes);

// Those to drop so that the rest take no more than `room`. The last hour stays dense, and older
// ones lie further apart the older they are. The first, the last and the pinned always stay.
std::vector<Moment> stops_to_drop(const std::vector<Stop>& stops, const std::set<Moment>& pinned,
                                  std::int64_t room);

// To somewhat below the budget, of which the journal gets at most half. What recovery needs stays,
// and so do the last `recent_records`.
void thin_history(Database& database, const std::string& city, std::int64_t budget,
                  int recent_records);

// The most that any one city may keep if all are to fit in `total`.
std::int64_t fair_share(Database& database, std::int64_t total);
// Those that thinning to this budget would help, the largest first.
std::vector<std::string> cities_over(Database& database, const std::string& rules,
                                     std::int64_t budget, int at_most);

std::vector<std::string> cities_deleted_by(Database& database, std::int64_t time, int at_most);
// For good, unless it has been brought back.
void purge_city(Database& database, const std::string& city);

}  // namespace borough::server
