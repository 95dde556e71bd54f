// A shard's round of its cities every few seconds: saving, sleep, and what they cost.
#include <utility>

#include <fmt/format.h>

#include "server/host/shard.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTendingInterval{2};
constexpr std::chrono::microseconds kTendingSlice{500};
// An empty city stands still at once, but stays in memory for a script's next command.
constexpr std::chrono::seconds kLingering{3};
constexpr std::chrono::microseconds kHeavyFrame{1500};
// Below this share of its speed, a city counts as slowed.
constexpr double kNoticeableShare = 0.9;

}  // namespace

void Shard::start_tending() {
  if (berths_.empty()) tending_timer_.after(kTendingInterval, [this] { tend({}); });
}

// A slice at a time, since thousands of cities may all want a snapshot.
void Shard::tend(TendingRound round) {
  const auto began = wire::Clock::now();
  for (auto next = berths_.lower_bound(round.next_city); next != berths_.end();) {
    round.next_city = next->first;
    if (wire::Clock::now() - began > kTendingSlice) {
      tending_timer_.after({}, [this, round] { tend(round); });
      return;
    }
    const BerthPtr berth = (next++)->second;
    if (berth->city) tend_city(*berth, round);
  }
  report_load(round.slowed);
  adopted_ = static_cast<int>(berths_.size());
  if (!berths_.empty()) tending_timer_.at(round.began + kTendingInterval, [this] { tend({}); });
}

void Shard::tend_city(Berth& berth, TendingRound& round) {
  LiveCity& city = *berth.city;
  if (!city.watched() && !city.facts().always_on && !city.runs_for_neighbours() &&
      round.began - berth.last_used >= kLingering) {
    save_and_unload(berth);
    berths_.erase(round.next_city);
    return;
  }
  const auto [frame_cost, share] = schedule_.strain_of(city);
  if (frame_cost > kHeavyFrame && !annexes_.empty()) {
    move_to_annex(round.next_city, std::nullopt);
    return;
  }
  city.keep_store_close(frame_cost);
  if (berth.lease) berth.lease->publish(city);
  if (share >= kNoticeableShare) return;
  ++round.slowed;
  if (std::exchange(berth.told_of_overload, overloads_) != overloads_) city.tell_of_overload(share);
}

void Shard::report_load(int slowed) {
  surroundings_.metrics.add(Total::LostSeconds, schedule_.take_lost_time().count());
  const int slowed_before = std::exchange(slowed_, slowed);
  surroundings_.metrics.add(Level::SlowedCities, slowed - slowed_before);
  if (slowed > 0 && slowed_before == 0)
    log_warning(fmt::format("overloaded: a thread slows the costliest {} of its {} cities", slowed,
                            berths_.size()));
  if (slowed == 0 && slowed_before > 0) {
    log_info("a thread is no longer overloaded");
    ++overloads_;
  }
}

}  // namespace borough::server
