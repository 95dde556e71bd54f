#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "server/host/throttle.hpp"

namespace borough::server {

enum class Pace : std::uint8_t {
  Watched,  // Two frames at once, as often as viewers are told anything. These go first.
  InRuns,   // Many frames at once, which is kinder to the cache. For cities that nobody sees.
  Still,
};

// When each city of one loop takes its turn. Time is counted in ticks from a fixed origin, so that
// it does not drift. A frame is a few ticks, and each city has its own among them.
template <typename City, typename Clock = std::chrono::steady_clock>
class Schedule {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Duration = Time::duration;

  struct Strain {
    Throttle::Cost frame_cost{};
    double share = 1;  // Of its frames, the part that it is let run.
  };

  void set_pace(City& city, Pace pace) {
    const auto [found, is_new] = entries_.try_emplace(&city);
    Entry& entry = found->second;
    if (!is_new && entry.pace == Pace::Watched && pace == Pace::Watched) return;
    if (!is_new) queue_of(entry.pace).erase({entry.due_tick, &city});
    if (pace == Pace::Still) {
      entries_.erase(found);
      return;
    }
    const std::int64_t tick = tick_at(Clock::now());
    if (is_new) entry = {.phase = phases_++, .reached_tick = tick};
    entry.pace = pace;
    // A short turn comes first, since a command may have made its frames far costlier.
    entry.due_tick = next_turn(entry, tick, kLeastFrames);
    queue_of(pace).emplace(entry.due_tick, &city);
  }

  // Runs the frames that a city is owed, before someone looks at it.
  void catch_up(City& city) {
    if (const auto found = entries_.find(&city); found != entries_.end())
      run_to(city, found->second, std::min(tick_at(Clock::now()), found->second.due_tick));
  }

  std::optional<Time> next_due() const {
    std::optional<Time> due;
    for (const Queue& queue : queues_)
      if (!queue.empty()) due = std::min(due.value_or(Time::max()), time_of(queue.begin()->first));
    return due;
  }

  // Runs turns that are due for about a millisecond, so that commands never wait for long.
  // `watched` hears how late the turn of each watched city began.
  void run_due(const auto& watched) {
    const Time began = Clock::now();
    Time now = began;
    while (now - began < kSlice) {
      const auto queue = std::ranges::find_if(queues_, [&](const Queue& each) {
        return !each.empty() && time_of(each.begin()->first) <= now;
      });
      if (queue == queues_.end()) break;
      auto turn = queue->extract(queue->begin());
      auto& [due_tick, city] = turn.value();
      Entry& entry = entries_.at(city);
      if (entry.pace == Pace::Watched) watched(now - time_of(due_tick));
      now = take_turn(*city, entry, now);
      due_tick = entry.due_tick;
      queue->insert(std::move(turn));
    }
    throttle_.note_lag(now, now - next_due().value_or(now));
  }

  Strain strain_of(City& city) const {
    const auto found = entries_.find(&city);
    if (found == entries_.end()) return {};
    return {found->second.frame_cost, throttle_.share_for(burden_of(found->second))};
  }

  // The time that overload has taken from all the cities together, since the last call.
  Throttle::Cost take_lost_time() {
    return std::exchange(lost_frames_, 0) * kTicksPerFrame * kTick;
  }

 private:
  static constexpr std::chrono::milliseconds kTick{10}, kSlice{1};
  static constexpr std::int64_t kTicksPerFrame = 5;
  static constexpr std::int64_t kLeastFrames = 2, kMostFrames = 64;
  // Further behind than this, a city gives up the time rather than build a backlog.
  static constexpr std::int64_t kMostFramesLate = 5;
  // In overload a watched city may spend so many times more: people notice when it slows, and its
  // cost includes their streams.
  static constexpr int kWatchedAllowance = 8;

  struct Entry {
    Pace pace{};
    std::int64_t phase = 0;
    std::int64_t reached_tick = 0, due_tick = 0;
    double part_frame = 0;
    Throttle::Cost frame_cost = std::chrono::microseconds(1);
  };
  using Queue = std::set<std::pair<std::int64_t, City*>>;

  std::int64_t tick_at(Time time) const { return (time - origin_) / kTick; }
  Time time_of(std::int64_t tick) const { return origin_ + tick * kTick; }
  Queue& queue_of(Pace pace) { return queues_[std::to_underlying(pace)]; }

  static Throttle::Cost burden_of(const Entry& entry) {
    return entry.frame_cost / (entry.pace == Pace::Watched ? kWatchedAllowance : 1);
  }

  static std::int64_t next_turn(const Entry& entry, std::int64_t after, std::int64_t frames) {
    const std::int64_t period = frames * kTicksPerFrame;
    return after + period - (after + entry.phase) % period;
  }

  // Returns the time at its end.
  Time take_turn(City& city, Entry& entry, Time began) {
    const std::int64_t frames_late = (tick_at(began) - entry.due_tick) / kTicksPerFrame;
    const std::int64_t given_up = std::max<std::int64_t>(frames_late - kMostFramesLate, 0);
    lost_frames_ += static_cast<double>(given_up);
    entry.reached_tick += given_up * kTicksPerFrame;
    entry.due_tick += given_up * kTicksPerFrame;

    const std::int64_t frames = run_to(city, entry, entry.due_tick);
    const Time ended = Clock::now();
    std::int64_t next_frames = kLeastFrames;
    if (frames > 0) {
      const Throttle::Cost cost = Throttle::Cost(ended - began) / frames;
      // One turn counts for little, since the system may have run another thread during it.
      entry.frame_cost += (std::min(cost, 4 * entry.frame_cost) - entry.frame_cost) / 8;
      if (entry.pace == Pace::InRuns) next_frames = frames_in_a_slice(cost);
    }
    throttle_.note_turn(burden_of(entry));
    entry.due_tick = next_turn(entry, entry.due_tick, next_frames);
    return ended;
  }

  static std::int64_t frames_in_a_slice(Throttle::Cost cost) {
    const double frames = std::clamp<double>(kSlice / cost, kLeastFrames, kMostFrames);
    return std::bit_floor(static_cast<unsigned>(frames));
  }

  // Returns the count of frames run.
  std::int64_t run_to(City& city, Entry& entry, std::int64_t tick) {
    const std::int64_t owed = (tick - entry.reached_tick) / kTicksPerFrame;
    if (owed <= 0) return 0;
    entry.reached_tick += owed * kTicksPerFrame;
    const double allowed = static_cast<double>(owed) * throttle_.share_for(burden_of(entry));
    lost_frames_ += static_cast<double>(owed) - allowed;
    const auto frames = static_cast<std::int64_t>(entry.part_frame += allowed);
    entry.part_frame -= static_cast<double>(frames);
    if (frames > 0) city.advance(frames);
    return frames;
  }

  Time origin_ = Clock::now();
  std::int64_t phases_ = 0;
  std::unordered_map<City*, Entry> entries_;
  std::array<Queue, 2> queues_;  // By pace.
  Throttle throttle_;
  double lost_frames_ = 0;
};

}  // namespace borough::server
