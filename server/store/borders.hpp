#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/city/borders.hpp"
#include "server/store/database.hpp"

// A row of `borders` is one city's consent to a neighbour, and two that face each other are a link.
// A running city writes only its own rows and batches, so its neighbour may be on another node.
namespace borough::server {

struct Consent {
  std::string city{};
  Side side{};
  std::string neighbour{};
  bool agreed = false;
  std::optional<BorderFlow> flow{};  // Once the city has taken up the link's present term.
};

// Those that the city has given, by side.
std::vector<Consent> consents_by(Database& database, const std::string& city);
// Those given to it and not returned.
std::vector<Consent> offers_to(Database& database, const std::string& city);
void give_consent(Database& database, const std::string& city, Side side,
                  const std::string& neighbour);
// Both ways. False if there was neither link nor offer.
bool unlink_cities(Database& database, const std::string& one, const std::string& other);
void unlink_city(Database& database, const std::string& city);

// One end of a link. The term is the sum of both stamps, so that either end can begin a new one.
struct BorderEnd {
  std::int64_t stamp = 0;
  BorderCount count{};
};
std::int64_t fresh_stamp();

struct StoredLink {
  Side side{};
  std::string neighbour{};
  BorderEnd ours{}, theirs{};
  bool neighbour_watched = false;
  std::vector<std::string> arrived{};  // The batches that follow ours.count.received.
  // The frame at which we sent the oldest batch that the neighbour has not journalled.
  std::optional<std::int64_t> unread_since{};

  std::int64_t term() const { return ours.stamp + theirs.stamp; }
};

std::vector<StoredLink> load_links(Database& database, const std::string& city);

struct BorderUpdate {
  Side side{};
  std::int64_t old_stamp = 0;  // If the row has another, the link has been ended meanwhile.
  BorderEnd end{};
  BorderFlow flow{};
  std::int64_t spent_batches = 0;  // Those up to this number are of no more use.
  std::string batch{};             // Number end.count.sent, unless it is empty.
};

// In the same job as the journal's record, so that a batch exists only if its sending does.
void save_border(Database& database, const std::string& city, std::int64_t frame,
                 const BorderUpdate& update);
// The neighbours keep running for so many seconds.
void note_watched(Database& database, const std::string& city, std::int64_t seconds);

}  // namespace borough::server
