#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/host/council.hpp"

namespace borough::server {

// Who is in a city, where they point and what they have posted. It gathers what changes, and
// however large the crowd, its news has a bounded size.
class Room {
 public:
  explicit Room(const Society& stored);

  // Once for each of a player's connections.
  void enter(const Standing& who);
  void leave(const Standing& who);
  // Something shown beside a name has changed.
  void relist() { people_changed_ = true; }
  std::optional<std::string> name_of(PlayerId player) const;
  // The builders and owners here who are no newcomers, and this player whether here or not.
  int voters_with(PlayerId player) const;

  // In a crowd, only the cursors of those who are listed are passed on.
  void point(pb::Cursor cursor);
  // Returns it as others will see it.
  OrError<pb::Post> post(const Standing& who, const pb::Post& draft, Size map,
                         wire::Clock::time_point now);
  pb::Post announce(const std::string& text);
  OrError<void> unmark(const Standing& who, std::uint64_t number);
  // Their chat and their markers. The next news is then all of the room.
  void forget_posts_of(PlayerId player);
  bool take_need_for_whole() { return std::exchange(needs_whole_, false); }

  bool has_news() const {
    return needs_whole_ || people_changed_ || markers_changed_ || !moved_.empty() ||
           !fresh_.empty();
  }
  void take_news(pb::Company& company, const Council& council, wire::Clock::time_point now);
  void describe(pb::Company& company, const Council& council) const;

 private:
  struct Guest {
    Standing who{};
    int seats = 0;
  };
  using Rank = std::pair<int, PlayerId>;

  static Rank rank_of(const Standing& who) { return {-who.role, who.player}; }
  pb::People present(const Council& council) const;
  OrError<void> check_room_for_marker(PlayerId player) const;
  pb::Post publish(pb::Post post);

  std::map<Rank, Guest> guests_;  // The highest roles first.
  std::map<PlayerId, int> seats_;
  std::set<PlayerId> listed_;
  wire::Clock::time_point next_listing_;

  std::map<PlayerId, pb::Cursor> cursors_;
  std::vector<PlayerId> moved_;  // Those who have waited longest first.

  std::vector<pb::Post> chat_, markers_, fresh_;
  std::uint64_t last_number_ = 0;
  RateLimit posting_{limits::kPostsPerCity};
  bool people_changed_ = false, markers_changed_ = false, needs_whole_ = false;
};

}  // namespace borough::server
