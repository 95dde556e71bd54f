#include "core/metro/jam_log.hpp"

#include <algorithm>
#include <ranges>

#include "core/metro/traffic/queues.hpp"

namespace borough::metro {
namespace {

constexpr int kCountsADay = kTicksPerDay / kTicksBetweenCounts, kCountsAnHour = kCountsADay / 24;
// Fewer wait at any red light.
constexpr int kShortestJam = 12, kFewestHoursLost = 24;
constexpr std::size_t kJamsOfACount = 16;

}  // namespace

void JamLog::count(const Traffic& roads) {
  const Tick day_ago = roads.now - kTicksPerDay;
  std::erase_if(peaks_, [=](const auto& peak) { return peak.second.last_seen <= day_ago; });
  std::erase_if(rebuilt_, [=](const auto& works) { return works.second <= day_ago; });
  if (std::ssize(counts_) == std::ptrdiff_t{kDaysKept} * kCountsADay) counts_.pop_back();
  Count& count = counts_.emplace_front();
  for (const Queue& queue : find_queues(roads)) {
    count.vehicles += queue.vehicles;
    if (queue.vehicles < kShortestJam || count.longest.size() == kJamsOfACount) continue;
    count.longest.emplace_back(queue.head, queue.vehicles);
    Peak& peak = peaks_[queue.head];
    if (queue.vehicles > peak.vehicles || peak.at <= day_ago)
      peak = {.vehicles = queue.vehicles, .at = roads.now, .way = way_of(roads, queue)};
    peak.last_seen = roads.now;
  }
}

void JamLog::note_roadworks(std::span<const TilePos> tiles, Tick now) {
  for (const TilePos pos : tiles)
    for (const auto& [head, peak] : peaks_)
      if (tiles_between(pos, head) <= 1) rebuilt_[head] = now;
}

std::vector<JamLog::Jam> JamLog::jams() const {
  std::map<TilePos, int> by_head;
  for (const Count& count : counts_ | std::views::take(kCountsADay))
    for (const auto& [head, vehicles] : count.longest) by_head[head] += vehicles;
  std::vector<Jam> jams;
  jams.reserve(by_head.size());
  for (const auto& [head, vehicles] : by_head)
    if (vehicles >= kFewestHoursLost * kCountsAnHour)
      jams.push_back({head, vehicles / kCountsAnHour});
  std::ranges::sort(jams, {}, [](const Jam& jam) { return std::pair(-jam.hours_lost, jam.head); });
  return jams;
}

std::optional<int> JamLog::hours_lost(int days_ago, std::optional<TilePos> head) const {
  const int first = days_ago * kCountsADay;
  if (days_ago > 0 && std::ssize(counts_) < first + kCountsADay) return std::nullopt;
  int lost = 0;
  for (const Count& count : counts_ | std::views::drop(first) | std::views::take(kCountsADay)) {
    if (!head) lost += count.vehicles;
    for (const auto& [pos, vehicles] : count.longest) lost += pos == head ? vehicles : 0;
  }
  return lost / kCountsAnHour;
}

bool JamLog::has_a_whole_day() const { return std::ssize(counts_) >= kCountsADay; }

const JamLog::Peak* JamLog::peak_at(TilePos head) const {
  const auto peak = peaks_.find(head);
  return peak == peaks_.end() ? nullptr : &peak->second;
}

}  // namespace borough::metro
