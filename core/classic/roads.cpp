#include "core/classic/roads.hpp"

#include "core/classic/city.hpp"
#include "core/classic/hazards.hpp"

namespace borough::classic {
namespace {

// In sixteenths of a tile.
constexpr int kShipHoldsBridgeOpen = 340;
constexpr int kShipOpensBridge = 300;

struct SpanTile {
  Offset offset;
  TileId closed, open;
};
using Span = std::array<SpanTile, 7>;

constexpr Span kEastWestSpan{{
    {{-2, -1}, tiles::kWater, tiles::kRaisedLeavesEastWest.first + 1},
    {{2, -1}, tiles::kWater, tiles::kRaisedLeavesEastWest.first + 3},
    {{-2, 0}, tiles::kBridgeEastWest, tiles::kRaisedLeavesEastWest.first},
    {{-1, 0}, tiles::kBridgeEastWest, tiles::kWater},
    {{0, 0}, tiles::kBridgeEastWest, tiles::kOpenSpanEastWest},
    {{1, 0}, tiles::kBridgeEastWest, tiles::kWater},
    {{2, 0}, tiles::kBridgeEastWest, tiles::kRaisedLeavesEastWest.first + 2},
}};
constexpr Span kNorthSouthSpan{{
    {{1, -2}, tiles::kWater, tiles::kRaisedLeavesNorthSouth.first + 1},
    {{1, 2}, tiles::kWater, tiles::kRaisedLeavesNorthSouth.first + 3},
    {{0, -2}, tiles::kBridgeNorthSouth, tiles::kRaisedLeavesNorthSouth.first},
    {{0, -1}, tiles::kBridgeNorthSouth, tiles::kWater},
    {{0, 0}, tiles::kBridgeNorthSouth, tiles::kOpenSpanNorthSouth},
    {{0, 1}, tiles::kBridgeNorthSouth, tiles::kWater},
    {{0, 2}, tiles::kBridgeNorthSouth, tiles::kRaisedLeavesNorthSouth.first + 2},
}};

bool is_open_span(TileId id) { return without_traffic(id) == tiles::kOpenSpanEastWest; }
bool runs_east_west(TileId bridge) { return number_of(bridge) % 2 == 0; }

bool crosses_channel(const TileMap& map, TilePos pos) {
  const Side watched = runs_east_west(map.at(pos).id) ? Side::North : Side::East;
  return map.at_or_dirt(pos + toward(watched)).is_bare(tiles::kChannel);
}

bool is_ship_within(const Movers& movers, TilePos pos, int reach) {
  return movers.ship && distance(movers.ship->at, middle_of(pos)) < reach;
}

void open_span(Land& land, TilePos middle, const Span& span) {
  const auto piece = [](TileId id) { return number_of(id) % tiles::kRoadPieces; };
  for (const SpanTile& part : span) {
    const Tile present = land.near(middle + part.offset);
    if (present.is_bare(tiles::kChannel) || piece(present.id) == piece(part.closed))
      land.set(middle + part.offset, fresh(part.open));
  }
}

void close_span(Land& land, TilePos middle, const Span& span) {
  for (const SpanTile& part : span)
    if (land.near(middle + part.offset).id == part.open)
      land.set(middle + part.offset, fresh(part.closed));
}

}  // namespace

void wear_out(City& city, TilePos pos) {
  const Tile tile = city.land.at(pos);
  if (!tile.has(kConducts) && city.random.chance(31 - city.budget.effects[Service::Roads], 32))
    city.land.set(pos, traits(tile.id).over_water ? fresh(tiles::kWater) : new_rubble(city.random));
}

bool is_drawbridge(const TileMap& map, TilePos pos) {
  return is_bridge(map.at(pos)) && (is_open_span(map.at(pos).id) || crosses_channel(map, pos));
}

void work_drawbridge(City& city, TilePos pos) {
  const TileId id = city.land.at(pos).id;
  if (is_open_span(id)) {
    if (!is_ship_within(city.movers, pos, kShipHoldsBridgeOpen + 1) && city.random.one_in(4))
      close_span(city.land, pos, id == tiles::kOpenSpanEastWest ? kEastWestSpan : kNorthSouthSpan);
  } else if (!city.agents &&
             (is_ship_within(city.movers, pos, kShipOpensBridge) || city.random.one_in(8))) {
    open_span(city.land, pos, runs_east_west(id) ? kEastWestSpan : kNorthSouthSpan);
  }
}

}  // namespace borough::classic
