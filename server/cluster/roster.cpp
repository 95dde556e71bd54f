#include "server/cluster/roster.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace borough::server {

std::vector<NodeId> Roster::update(const std::vector<NodeRow>& rows, wire::Clock::time_point asked,
                                   wire::Clock::time_point answered) {
  constexpr std::chrono::seconds kSilenceOfTheAiling{2};
  const std::scoped_lock lock(mutex_);
  const auto before = std::exchange(nodes_, {});
  std::vector<NodeId> dead;
  for (const NodeRow& row : rows) {
    const auto known = before.find(row.id);
    const bool silent = known != before.end() && known->second.row.beats == row.beats;
    const auto heard_at = silent ? known->second.heard_at : answered;
    nodes_[row.id] = {row, heard_at, !row.leaving && asked - heard_at < kSilenceOfTheAiling};
    if (asked - heard_at >= kSilenceOfTheDead) dead.push_back(row.id);
    newest_ = std::max(newest_, row.id);
  }
  return dead;
}

bool Roster::is_gone(NodeId node) const {
  const std::scoped_lock lock(mutex_);
  return node <= newest_ && !nodes_.contains(node);
}

std::int64_t Roster::count_takers() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count_if(nodes_, [](const auto& each) { return each.second.takes; });
}

std::optional<NodeRow> Roster::place_city(NodeId own) {
  const std::scoped_lock lock(mutex_);
  const auto best = std::ranges::min_element(nodes_, {}, [own](const auto& each) {
    return std::tuple(!each.second.takes, each.second.row.load, each.first != own);
  });
  if (best == nodes_.end() || !best->second.takes) return std::nullopt;
  ++best->second.row.load;
  return best->second.row;
}

std::int64_t Roster::room_in(NodeId node, std::int64_t offered) const {
  const auto loads = loads_beside(node);
  if (!loads) return 0;
  const std::int64_t share = (loads->total + offered) / loads->nodes;
  // What will not divide goes to the least loaded.
  return std::min(offered,
                  std::max<std::int64_t>(share - loads->own, loads->own == loads->least ? 1 : 0));
}

std::int64_t Roster::surplus_in(NodeId node) const {
  const auto loads = loads_beside(node);
  if (!loads) return 0;
  const std::int64_t share = loads->total / loads->nodes;
  const std::int64_t lead = loads->own - loads->least;
  if (lead <= share / 5) return 0;
  return std::clamp<std::int64_t>(loads->own - share, 0, lead / 2);
}

std::optional<Roster::Loads> Roster::loads_beside(NodeId node) const {
  const std::scoped_lock lock(mutex_);
  const auto own = nodes_.find(node);
  if (own == nodes_.end() || !own->second.takes) return std::nullopt;
  Loads loads{.least = own->second.row.load, .own = own->second.row.load};
  for (const auto& [id, entry] : nodes_) {
    if (!entry.takes) continue;
    ++loads.nodes;
    loads.total += entry.row.load;
    loads.least = std::min(loads.least, entry.row.load);
  }
  return loads;
}

}  // namespace borough::server
