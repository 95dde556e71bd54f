#include "core/metro/hosting/jam_inspection.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <ranges>
#include <string>

#include <fmt/format.h>

#include "core/metro/hosting/remedies.hpp"
#include "core/metro/hosting/wording.hpp"
#include "core/metro/traffic/queues.hpp"

namespace borough::metro {
namespace {

constexpr int kJamsListed = 5;
// From so long a queue, the widest road is advised first.
constexpr int kQueueForABoulevard = 200;
// In a day, for each worker. Beyond it, the room that a remedy frees is soon taken by others.
constexpr int kHoursOfOverload = 4;

std::string as_hours(int hours) {
  return fmt::format("{} {}", fmt::group_digits(hours), hours == 1 ? "hour" : "hours");
}

void add_time_lost(const JamLog& log, std::optional<TilePos> head, std::vector<Reading>& readings) {
  readings.push_back({log.has_a_whole_day() ? "Queuing in the last day" : "Queuing so far",
                      as_hours(log.hours_lost(0, head).value_or(0))});
  if (const auto before = log.hours_lost(1, head))
    readings.push_back({"The day before", as_hours(*before)});
  int worst = 0;
  for (int days_ago = 2; days_ago < JamLog::kDaysKept; ++days_ago)
    worst = std::max(worst, log.hours_lost(days_ago, head).value_or(0));
  if (worst > std::max(log.hours_lost(0, head), log.hours_lost(1, head)))
    readings.push_back({"This week's worst day", as_hours(worst)});
}

std::string trend_of(const JamLog& log) {
  const int now = log.hours_lost(0).value_or(0);
  const int before = log.hours_lost(1).value_or(0);
  if (before == 0 || 10 * std::abs(now - before) < before) return {};
  return fmt::format("Queues cost {}% {} time than the day before. ",
                     100 * std::abs(now - before) / before, now < before ? "less" : "more");
}

// Of the queue that stands on this tile of road.
std::optional<Queue> queue_on(const Traffic& roads, TilePos pos) {
  std::optional<Queue> found;
  for (Queue& queue : find_queues(roads)) {
    const auto stands_here = [&](LinkId link) {
      return std::ranges::count(roads.network.tiles(link), pos) > 0;
    };
    if (!found && std::ranges::any_of(queue.links, stands_here)) found = std::move(queue);
  }
  return found;
}

std::string cure_of(const City& city, TilePos head, const std::vector<Remedy>& remedies) {
  if (city.jams.was_rebuilt(head))
    return "It has just been rebuilt. Its figures will show the whole gain in a day.";
  if (remedies.empty())
    return "Its roads can be no wider. Lay another road or a railway beside them, run buses, or "
           "zone jobs nearer to homes.";
  return "Try widening the marked roads, which its drivers take. Widening less would move the "
         "queue to the next junction.";
}

}  // namespace

Inspection inspect_traffic(const City& city) {
  Inspection found{.title = "Traffic", .verdict = trend_of(city.jams)};
  add_time_lost(city.jams, std::nullopt, found.readings);
  int rank = 0;
  for (const auto& [head, hours] : city.jams.jams() | std::views::take(kJamsListed))
    found.readings.push_back({fmt::format("{}. {}", ++rank, name_of_road(city, head)),
                              (city.jams.was_rebuilt(head) ? "Rebuilt; " : "") + as_hours(hours),
                              head});
  if (city.jams.hours_lost(0) > kHoursOfOverload * std::ssize(city.workforce.workers) &&
      rank == kJamsListed) {
    found.verdict +=
        "Far more people drive than the roads can carry, so a mended jam may form again elsewhere. "
        "Jobs nearer to homes take cars off the road.";
  } else if (rank > 0) {
    found.verdict += "Go to a jam to see what would mend it.";
  } else {
    found.verdict += !city.jams.has_a_whole_day()
                         ? "No jam so far. The rush hours begin at 06:00 and 18:00."
                         : "No road has jammed in the last day.";
  }
  return found;
}

void inspect_jam(const City& city, TilePos pos, Inspection& found) {
  std::vector<Reading> readings;
  const std::vector<JamLog::Jam> jams = city.jams.jams();
  const auto rank = std::ranges::find(jams, pos, &JamLog::Jam::head) - jams.begin() + 1;
  const JamLog::Peak* peak = city.jams.peak_at(pos);
  const bool is_jam = peak != nullptr && rank <= std::ssize(jams);
  if (is_jam) {
    if (!city.jams.was_rebuilt(pos)) found.remedies = ways_to_widen(city, pos, peak->way);
    if (peak->vehicles >= kQueueForABoulevard) std::ranges::reverse(found.remedies);
    found.verdict = fmt::format("{} begins here. {}", rank == 1 ? "The city's worst jam" : "A jam",
                                cure_of(city, pos, found.remedies));
    readings.push_back({"Longest queue", fmt::format("{} vehicles at {}", peak->vehicles,
                                                     as_time_of_day(peak->at))});
  }
  const int lost = city.jams.hours_lost(0, pos).value_or(0);
  const int before = city.jams.hours_lost(1, pos).value_or(0);
  if (2 * lost < before && (!is_jam || rank > 1))
    found.verdict = fmt::format(
        "Queuing here is down by {}% on the day before. Traffic shows whether the jam has moved "
        "on.",
        100 * (before - lost) / before);
  if (is_jam || before > 0) add_time_lost(city.jams, pos, readings);
  if (const auto queue = queue_on(city.roads, pos);
      queue && queue->head != pos && city.jams.peak_at(queue->head) != nullptr) {
    readings.push_back({"Held up by", name_of_road(city, queue->head), queue->head});
    if (found.verdict.empty()) found.verdict = "The queue here is the tail of a jam further on.";
  }
  found.readings.insert(found.readings.begin(), readings.begin(), readings.end());
}

}  // namespace borough::metro
