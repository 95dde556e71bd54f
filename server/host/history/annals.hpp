#pragma once

#include <string>

#include "core/city/command.hpp"
#include "server/access/refusal.hpp"
#include "server/store/chronicle.hpp"
#include "server/store/retention.hpp"
#include "server/store/store.hpp"

// What players are told of a city's past. Those that take the store wait for it.
namespace borough::server {

// Rules with lanes have far larger snapshots, and need them more often.
std::int64_t history_budget(const Retention& retention, const std::string& rules);

pb::Mark to_pb(const Mark& mark);

pb::Timeline timeline_of(Store& store, const std::string& city, const Retention& retention);
pb::Log log_of(Store& store, const std::string& city, const pb::LogQuery& query);
pb::Absence absence_of(Store& store, const std::string& city, PlayerId player);

bool is_before(const DatedRecord& record, const pb::Span& span);
bool is_within(const DatedRecord& record, const pb::Span& span);
// A road, rail or wire that only turned to meet its neighbour is nobody's work.
bool only_rejoins(const TileEdit& edit);

}  // namespace borough::server
