#include "core/metro/traffic/router.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace borough::metro {
namespace {

// By turn, in ticks: what each costs beyond the time measured on the link before it.
constexpr std::array kTurnTicks{24, 10, 0, 3};
// No sum of times can overflow below this.
constexpr int kLongestTime = 1 << 29;

}  // namespace

// A* over links, so that turns have their price and U-turns their places.
class Router::Search {
 public:
  Search(Router& router, const LaneNetwork& network, const Query& query)
      : router_(router), network_(network), query_(query), goals_(network.berths(query.goal)) {}

  std::optional<Found> run(std::vector<Waypoint>& route) {
    for (int index = 0; index < std::ssize(query_.starts); ++index)
      enter(query_.starts[index], -1 - index, 0);
    std::vector<std::uint64_t>& open = router_.open_;
    while (!open.empty() && static_cast<int>(open.front() >> 32U) < best_.time) {
      const auto index = static_cast<int>(open.front() & 0xFFFF'FFFFU);
      std::ranges::pop_heap(open, std::greater{});
      open.pop_back();
      expand(index);
    }
    if (best_.link == kNoId) return std::nullopt;

    route.clear();
    Step step = best_;
    for (; step.parent >= 0; step = router_.steps_[step.parent]) {
      const LinkId back = network_.link(step.link).reverse;
      route.push_back(
          link_into(network_.index_of(network_.junction(end_of(back)).pos), side_of(back)));
    }
    return Found{query_.starts[-1 - step.parent], best_.time};
  }

 private:
  void expand(int index) {
    const Step step = router_.steps_[index];
    int& mark = router_.marks_[step.link].time;
    if (mark != step.time) return;
    mark = -1;
    const Junction& junction = network_.junction(end_of(step.link));
    for (const Turn turn : kTurns)
      if (junction.allows(side_of(step.link), turn))
        enter({network_.link_after(step.link, turn), 0}, index,
              step.time + kTurnTicks[static_cast<std::size_t>(turn)] * kTimeScale);
  }

  void enter(Spot spot, int parent, int time) {
    const Link& link = network_.link(spot.link);
    const TilePos end = network_.junction(end_of(spot.link)).pos;
    const auto place =
        static_cast<std::uint32_t>(link_into(network_.index_of(end), side_of(spot.link)));
    const std::uint32_t whim = ((place * 0x9E37'79B1U) ^ query_.salt) * 0x85EB'CA6BU >> 27U;
    const std::int64_t whole =
        std::int64_t{link.free_time + link.delay(query_.now)} * (112 + whim) / 128;
    const auto time_at = [&](int pos) {
      const std::int64_t part =
          pos - spot.pos == link.length ? whole : whole * (pos - spot.pos) / link.length;
      return static_cast<int>(std::min<std::int64_t>(time + part, kLongestTime));
    };
    for (const Spot& goal : goals_)
      if (goal.link == spot.link && goal.pos >= spot.pos && time_at(goal.pos) < best_.time)
        best_ = {spot.link, parent, time_at(goal.pos)};

    const int arrival = time_at(link.length);
    Mark& mark = router_.marks_[spot.link];
    if (mark.search == router_.searches_ && mark.time <= arrival) return;
    mark = {router_.searches_, arrival};
    const int estimate = arrival + tiles_between(end, query_.goal.road) * query_.pace;
    router_.open_.push_back((static_cast<std::uint64_t>(estimate) << 32U) | router_.steps_.size());
    std::ranges::push_heap(router_.open_, std::greater{});
    router_.steps_.push_back({spot.link, parent, arrival});
  }

  Router& router_;
  const LaneNetwork& network_;
  const Query& query_;
  Berths goals_;
  Step best_{kNoId, 0, std::numeric_limits<int>::max()};
};

std::optional<Router::Found> Router::plan(const LaneNetwork& network, const Query& query,
                                          std::vector<Waypoint>& route) {
  if (query.starts.empty() ||
      !network.joins(query.goal.road, network.junction(end_of(query.starts[0].link)).pos))
    return std::nullopt;
  if (++searches_ == 0) {
    marks_.clear();
    searches_ = 1;
  }
  marks_.resize(network.link_capacity());
  steps_.clear();
  open_.clear();
  return Search(*this, network, query).run(route);
}

}  // namespace borough::metro
