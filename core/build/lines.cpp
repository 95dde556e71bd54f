#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "core/build/job.hpp"
#include "core/build/joining.hpp"

namespace borough::build {
namespace {

constexpr Sides kBothAxes = kEastWest | kNorthSouth;

// A tile of the line, with the axes along which the line meets it: both at its corner, or in a
// click.
struct Step {
  TilePos pos;
  Sides axes;
};

std::vector<Step> steps_of_line(TilePos from, TilePos to) {
  const bool across_first = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
  const TilePos corner = across_first ? TilePos{to.x, from.y} : TilePos{from.x, to.y};
  std::vector<Step> steps{{from, from == to ? kBothAxes : Sides{0}}};
  for (const TilePos goal : {corner, to}) {
    for (TilePos pos = steps.back().pos; pos != goal;) {
      const Sides axis = pos.x != goal.x ? kEastWest : kNorthSouth;
      pos = pos + Offset{std::clamp(goal.x - pos.x, -1, 1), std::clamp(goal.y - pos.y, -1, 1)};
      steps.back().axes |= axis;
      steps.push_back({pos, axis});
    }
  }
  return steps;
}

struct Crossing {
  Network laid;
  TileId on, gives;
};

constexpr TileId kStraightRoad = tiles::kPlainRoads.first;
constexpr TileId kStraightRail = tiles::kPlainRails.first;
constexpr TileId kStraightWire = tiles::kPlainWires.first;

// C71. Each north-south piece follows its east-west one.
constexpr std::array<Crossing, 12> kCrossings{{
    {Network::Road, kStraightWire, tiles::kRoadNorthSouthUnderWire},
    {Network::Road, kStraightWire + 1, tiles::kRoadEastWestUnderWire},
    {Network::Road, kStraightRail, tiles::kRailEastWestOverRoad},
    {Network::Road, kStraightRail + 1, tiles::kRailNorthSouthOverRoad},
    {Network::Rail, kStraightWire, tiles::kRailNorthSouthUnderWire},
    {Network::Rail, kStraightWire + 1, tiles::kRailEastWestUnderWire},
    {Network::Rail, kStraightRoad, tiles::kRailNorthSouthOverRoad},
    {Network::Rail, kStraightRoad + 1, tiles::kRailEastWestOverRoad},
    {Network::Wire, kStraightRoad, tiles::kRoadEastWestUnderWire},
    {Network::Wire, kStraightRoad + 1, tiles::kRoadNorthSouthUnderWire},
    {Network::Wire, kStraightRail, tiles::kRailEastWestUnderWire},
    {Network::Wire, kStraightRail + 1, tiles::kRailNorthSouthUnderWire},
}};

bool gives_way_to_lines(Tile tile) {
  return tile.has(kBulldozable) &&
         (tile.id < tiles::kRoads.first || tiles::kDebris.contains(tile.id));
}

class LineLayer {
 public:
  LineLayer(Job& job, Network network) : job_(job), draft_(job.draft), network_(network) {}

  // Land comes first, so that a bridge can continue from either bank.
  Objection lay(std::span<const Step> steps) {
    for (const Step& step : steps)
      if (auto objection = lay_on_land(step)) return objection;
    for (const Step& step : steps) lay_on_water(step);
    for (const Step& step : std::views::reverse(steps)) lay_on_water(step);
    if (auto objection = open_water_in(steps)) return objection;

    if (network_ == Network::Road) class_roads(job_);
    if (laid_.empty() && job_.restyled.empty())
      return Refusal{RefusalCause::NothingToDo,
                     network_ == Network::Wire
                         ? "power can already pass there"
                         : fmt::format("there is already a {} there", label())};
    for (const TilePos pos : laid_) reshape_around(draft_, pos);
    return std::nullopt;
  }

 private:
  std::string label() const { return in_lower_case(job_.tool.label); }
  bool is_water(TilePos pos) const { return traits(draft_.at(pos).id).kind == TileKind::Water; }

  void put(TilePos pos, TileId piece, Money price) {
    draft_.set(pos, fresh(piece));
    job_.cost += price;
    laid_.push_back(pos);
  }

  bool already_carries_it(Tile tile) const {
    if (sides_reached(network_, tile.id) != 0) return true;
    // The pitch of a full stadium conducts nothing, but the stands around it do.
    return network_ == Network::Wire &&
           (tile.has(kConducts) || traits(tile.id).building == Building::FullStadium);
  }

  Objection lay_on_land(const Step& step) {
    const Tile tile = draft_.at(step.pos);
    if (already_carries_it(tile)) return std::nullopt;
    const bool is_dirt = traits(tile.id).kind == TileKind::Dirt;
    if (is_dirt || (job_.auto_bulldoze && gives_way_to_lines(tile))) {
      put(step.pos, piece_joining(network_, 0), job_.tool.price + (is_dirt ? 0 : kClearingPrice));
      return std::nullopt;
    }
    if (is_water(step.pos)) return std::nullopt;
    if (gives_way_to_lines(tile)) return in_the_way(job_, step.pos, kAdviceToClear);
    return cross(step, without_traffic(tile.id));
  }

  Objection cross(const Step& step, TileId piece) {
    const auto* crossing = std::ranges::find_if(kCrossings, [&](const Crossing& each) {
      return each.laid == network_ && each.on == piece;
    });
    if (crossing != kCrossings.end() &&
        (sides_reached(network_, crossing->gives) & step.axes) != 0) {
      put(step.pos, crossing->gives, job_.tool.price);
      return std::nullopt;
    }
    const TileTraits& other = traits(piece);
    if ((other.road | other.rail | other.wire) == 0) return in_the_way(job_, step.pos);
    return in_the_way(
        job_, step.pos,
        fmt::format("a {} crosses only a straight, single line on land, at right angles", label()));
  }

  // C72 is C74 with two exceptions.
  bool continues(TilePos pos, Side side) const {
    const Tile neighbour = draft_.at(pos + toward(side));
    if (neighbour.id == tiles::kUnusedRail && network_ == Network::Rail) return false;
    if (network_ == Network::Road && side == Side::West &&
        without_traffic(neighbour.id) == tiles::kRoadEastWestUnderWire)
      return false;
    return joins(network_, neighbour, side);
  }

  bool is_corner(const Step& step) const { return step.axes == kBothAxes && !job_.is_click(); }

  void lay_on_water(const Step& step) {
    constexpr std::array kEastWestPieces{tiles::kBridgeEastWest, tiles::kSunkenRailEastWest,
                                         tiles::kSunkenWireEastWest};
    constexpr std::array kNorthSouthPieces{tiles::kBridgeNorthSouth, tiles::kSunkenRailNorthSouth,
                                           tiles::kSunkenWireNorthSouth};
    if (!is_water(step.pos) || is_corner(step)) return;
    for (const Side side : {Side::East, Side::West, Side::North, Side::South}) {
      if ((step.axes & bit_of(side)) == 0 || !continues(step.pos, side)) continue;
      const auto& pieces = (bit_of(side) & kEastWest) != 0 ? kEastWestPieces : kNorthSouthPieces;
      put(step.pos, pieces[static_cast<std::size_t>(network_)], job_.tool.price_over_water);
      return;
    }
  }

  Objection open_water_in(std::span<const Step> steps) const {
    for (const Step& step : steps)
      if (is_water(step.pos) && is_corner(step))
        return in_the_way(job_, step.pos, fmt::format("a {} cannot turn on water", label()));
    for (const Step& step : steps)
      if (is_water(step.pos))
        return in_the_way(job_, step.pos,
                          fmt::format("a {} must run straight out from the bank", label()));
    return std::nullopt;
  }

  Job& job_;
  Draft& draft_;
  Network network_;
  std::vector<TilePos> laid_;
};

Network network_laid_by(ToolAction action) {
  if (action == ToolAction::Road) return Network::Road;
  return action == ToolAction::Rail ? Network::Rail : Network::Wire;
}

}  // namespace

Objection lay_line(Job& job) {
  const std::vector<Step> steps = steps_of_line(job.from, job.to);
  for (const Step& step : steps) job.covered.push_back(step.pos);
  if (job.tool.by_the_tile) return work_by_the_tile(job);
  return LineLayer(job, network_laid_by(job.tool.action)).lay(steps);
}

}  // namespace borough::build
