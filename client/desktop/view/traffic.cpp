#include "client/desktop/view/traffic.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/dice.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

constexpr float kLeastTileWidthForCars = 22;
// Further out, where far more road is in view, half the trips are enough to show a jam.
constexpr float kLeastTileWidthForAllCars = 36;
constexpr double kTilesPerSecond = 1.1;
constexpr int kTripTiles = 8;
// Trips that start from each tile. They keep in step, half a tile apart, so cars do not overlap.
constexpr int kStreams = 4;
constexpr std::array<int, 3> kBusynessOfGrade{0, 84, 255};
constexpr double kBusynessPerSecond = 300;

bool is_drivable(const TileTraits& tile) {
  return tile.road != 0 && tile.kind != TileKind::OpenSpan && tile.kind != TileKind::RaisedLeaf;
}

struct Leg {
  TilePos tile{};
  Side entry{};
};

// Mostly straight on. Nothing at a dead end.
std::optional<Side> exit_from(const TileMap& map, Leg leg, std::uint32_t whim) {
  constexpr std::array<std::array<int, 3>, 4> kPreferences{
      {{2, 1, 3}, {2, 3, 1}, {2, 3, 1}, {3, 1, 2}}};
  const Sides open = traits(map.at(leg.tile).id).road;
  for (const int turn : kPreferences[whim & 3]) {
    const Side side = art::clockwise_from(leg.entry, turn);
    if ((open & bit_of(side)) == 0) continue;
    const TileTraits& next = traits(map.at_or_dirt(leg.tile + toward(side)).id);
    if (is_drivable(next) && (next.road & bit_of(opposite(side))) != 0) return side;
  }
  return std::nullopt;
}

struct Drive {
  Stage& stage;
  const TileMap& map;
  const Scene& scene;
  const Grid<std::uint8_t>& busyness;

  float busyness_at(TilePos pos) const { return busyness[{pos.x, pos.y}]; }

  void show_trip(TilePos start, int stream) const {
    const int delay = static_cast<int>(art::scatter(start.x, start.y, stream) % kTripTiles);
    const double driven = stage.seconds() * kTilesPerSecond + delay + (stream % 2) * 0.5;
    const int tiles = static_cast<int>(driven);
    const std::uint32_t whims =
        art::scatter(start.x, start.y, tiles / kTripTiles * kStreams + stream);

    Leg leg{start, static_cast<Side>(whims >> 30)};
    while ((traits(map.at(start).id).road & bit_of(leg.entry)) == 0)
      leg.entry = art::clockwise_from(leg.entry, (whims & 1) == 0 ? 1 : 3);
    std::optional<Side> exit = exit_from(map, leg, whims);
    for (int step = 1; step <= tiles % kTripTiles; ++step) {
      if (!exit) return;
      leg = {leg.tile + toward(*exit), opposite(*exit)};
      exit = exit_from(map, leg, whims >> (2 * step));
    }

    const auto share = static_cast<float>(driven - tiles);
    const float along = static_cast<float>(tiles % kTripTiles) + share;
    const float left = exit ? kTripTiles - along : 0.7F - share;
    const float here = busyness_at(leg.tile);
    const float crowd =
        art::between(here, exit ? busyness_at(leg.tile + toward(*exit)) : here, share);
    // A car shows only on roads busier than its own threshold.
    const auto threshold = static_cast<float>(whims >> 16 & 7) * 32;
    const float opacity = std::min({1.F, along * 8, left * 8, (crowd - threshold) / 14});
    if (opacity > 0) show_car(leg, exit, share, static_cast<int>(whims >> 24 & 63), opacity);
  }

  void show_car(Leg leg, std::optional<Side> exit, float share, int make, float opacity) const {
    const art::Look road = scene.look_at(leg.tile);
    const Sides sides = traits(map.at(leg.tile).id).road;
    if (!exit && (sides & bit_of(opposite(leg.entry))) == 0) return;
    const art::Course course(leg.entry, exit.value_or(opposite(leg.entry)),
                             road.subject == art::Subject::Ways ? road.detail : 0);
    const auto [point, heading] = course.at(share, art::kLaneOffset);
    stage.put(
        art::Look::of(art::Subject::Car, 0, 0, make % art::kCarVariants),
        lifted(middle_of(leg.tile.x, leg.tile.y) + point, surface_height(road, point) + 0.01F),
        heading, Stage::Footing::Grounded, opacity);
  }
};

// A level crossing has no grade of its own, and takes that of the road through it.
int busyness_due(const TileMap& map, TilePos pos, const TileTraits& tile) {
  TrafficGrade grade = tile.traffic;
  if (tile.rail != 0) {
    const Offset along = toward(tile.road == kEastWest ? Side::East : Side::South);
    grade = std::max(traits(map.at_or_dirt(pos + along).id).traffic,
                     traits(map.at_or_dirt(pos - along).id).traffic);
  }
  return kBusynessOfGrade[static_cast<std::size_t>(grade)];
}

}  // namespace

void Traffic::draw(Stage& stage, const TileMap& map, const Scene& scene) {
  const Projection projection = stage.projection();
  if (projection.tile_width < kLeastTileWidthForCars) return;
  const int change =
      static_cast<int>(std::min((stage.seconds() - eased_until_) * kBusynessPerSecond, 255.));
  if (change > 0) eased_until_ = stage.seconds();
  if (busyness_.size() != map.size()) {
    busyness_ = Grid<std::uint8_t>(map.size());
    whole(map.size()).for_each([&](TilePos pos) {
      busyness_[{pos.x, pos.y}] = busyness_due(map, pos, traits(map.at(pos).id));
    });
  }

  const Drive drive{stage, map, scene, busyness_};
  const int streams = projection.tile_width < kLeastTileWidthForAllCars ? kStreams / 2 : kStreams;
  const int margin = ceiling_of(projection.tile_width * kTripTiles / 2);
  for_each_tile_in(stage.window().grown(margin), projection, map.size(), [&](TilePos pos) {
    const TileTraits& tile = traits(map.at(pos).id);
    if (!is_drivable(tile)) return;
    std::uint8_t& busyness = busyness_[{pos.x, pos.y}];
    busyness = std::clamp(busyness_due(map, pos, tile), busyness - change, busyness + change);
    for (int stream = 0; stream < streams; ++stream) drive.show_trip(pos, stream);
  });
}

}  // namespace borough::view
