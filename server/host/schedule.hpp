#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace borough::server {

enum class Pace : std::uint8_t {
  Still,
  InRuns,   // Many frames at once, which is kinder to the cache. For cities that nobody sees.
  Watched,  // Two frames at once, as often as viewers are told anything.
};

// When each city of one loop runs. Time is counted in ticks from a fixed origin, so that it does
// not drift. A frame is a few ticks, and each city has its own among them.
template <typename City>
class Schedule {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kTick{10};
  static constexpr std::int64_t kTicksPerFrame = 5;
  static constexpr std::int64_t kTicksPerLook = 2 * kTicksPerFrame;
  static constexpr std::int64_t kTicksPerRun = 64 * kTicksPerFrame;
  // Further behind than this, cities slow down rather than build a backlog.
  static constexpr std::chrono::milliseconds kMostLateness{250};

  explicit Schedule(Clock::time_point origin) : origin_(origin) {}

  void set_pace(City& city, Pace pace, Clock::time_point now) {
    const auto known = entries_.find(&city);
    if ((known == entries_.end() ? Pace::Still : known->second.pace) == pace) return;
    // The new slot's turns that passed while it was empty are not owed.
    const std::int64_t coming = tick_at(now) + 1;
    next_tick_ =
        entries_.empty() ? coming : std::max(next_tick_, std::min(coming, next_busy_tick()));
    if (known != entries_.end()) {
      slot_of(known->second).erase(&city);
      entries_.erase(known);
    }
    if (pace == Pace::Still) return;
    const Entry entry{pace, turns_++ % kTicksPerRun, tick_at(now)};
    entries_[&city] = entry;
    slot_of(entry).insert(&city);
  }

  // Runs the frames that a city is owed, before someone looks at it.
  void catch_up(City& city, Clock::time_point now) {
    if (entries_.contains(&city)) run_to(city, std::min(tick_at(now), next_tick_ + kTicksPerRun));
  }

  std::optional<Clock::time_point> next_due() const {
    if (entries_.empty()) return std::nullopt;
    return origin_ + next_busy_tick() * kTick;
  }

  // Runs the slot of next_due(), and returns the time that was given up to overload.
  Clock::duration run_next(Clock::time_point now) {
    const std::int64_t tick = next_busy_tick();
    const auto lost = std::max(now - (origin_ + tick * kTick) - kMostLateness, Clock::duration{});
    origin_ += lost;
    next_tick_ = tick + 1;
    for (City* city : watched_slots_[tick % kTicksPerLook]) run_to(*city, tick);
    for (City* city : run_slots_[tick % kTicksPerRun]) run_to(*city, tick);
    return lost;
  }

 private:
  struct Entry {
    Pace pace{};
    std::int64_t turn = 0;
    std::int64_t reached_tick = 0;
  };

  std::int64_t tick_at(Clock::time_point time) const { return (time - origin_) / kTick; }

  std::set<City*>& slot_of(const Entry& entry) {
    return entry.pace == Pace::Watched ? watched_slots_[entry.turn % kTicksPerLook]
                                       : run_slots_[entry.turn];
  }

  std::int64_t next_busy_tick() const {
    std::int64_t tick = next_tick_;
    while (watched_slots_[tick % kTicksPerLook].empty() && run_slots_[tick % kTicksPerRun].empty())
      ++tick;
    return tick;
  }

  void run_to(City& city, std::int64_t tick) {
    std::int64_t& reached = entries_.at(&city).reached_tick;
    const std::int64_t frames = (tick - reached) / kTicksPerFrame;
    if (frames <= 0) return;
    reached += frames * kTicksPerFrame;
    city.advance(frames);
  }

  Clock::time_point origin_;
  std::int64_t next_tick_ = 0;
  std::int64_t turns_ = 0;
  std::map<City*, Entry> entries_;
  std::array<std::set<City*>, kTicksPerLook> watched_slots_;
  std::array<std::set<City*>, kTicksPerRun> run_slots_;
};

}  // namespace borough::server
