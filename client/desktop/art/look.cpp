#include "client/desktop/art/look.hpp"

#include <algorithm>
#include <array>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/dice.hpp"
#include "core/world/catalogue.hpp"

namespace borough::art {
namespace {

constexpr int kZoneSide = 3;
constexpr int kBuildingVariants = 12, kTileVariants = 12;

const TileTraits& traits_at(const TileMap& map, TilePos pos) {
  return traits(map.at_or_dirt(pos).id);
}

int variant_at(TilePos pos, int count) {
  return static_cast<int>(scatter(pos.x, pos.y) >> 8) % count;
}
int turns_at(TilePos pos) { return static_cast<int>(scatter(pos.x, pos.y) & 3); }

Look scattered(Subject subject, TilePos pos, int form = 0, int detail = 0) {
  return Look::of(subject, form, detail, variant_at(pos, kTileVariants), turns_at(pos));
}

Sides sides_where(auto&& holds) {
  Sides sides = 0;
  for (const Side side : kSides)
    if (holds(side)) sides |= bit_of(side);
  return sides;
}

// The turns that bring a model's front to the side along which the most tiles attract it.
int turns_facing(const TileMap& map, TileRect plot, auto&& attracts) {
  const auto [first, last] = plot;
  const std::array<TileRect, 4> borders{{{{first.x, last.y + 1}, {last.x, last.y + 1}},
                                         {{first.x - 1, first.y}, {first.x - 1, last.y}},
                                         {{first.x, first.y - 1}, {last.x, first.y - 1}},
                                         {{last.x + 1, first.y}, {last.x + 1, last.y}}}};
  std::array<int, 4> pull{};
  pull[turns_at(first)] = 1;
  for (std::size_t turns = 0; turns < borders.size(); ++turns)
    borders[turns].for_each([&](TilePos pos) { pull[turns] += attracts(traits_at(map, pos)) * 2; });
  return static_cast<int>(std::ranges::max_element(pull) - pull.begin());
}

int turns_to_road(const TileMap& map, TileRect plot) {
  return turns_facing(map, plot, [](const TileTraits& tile) { return tile.road != 0 ? 1 : 0; });
}

bool is_centre(const TileTraits& tile) {
  return tile.kind == TileKind::Building && tile.from_centre() == Offset{};
}

bool is_whole(const TileMap& map, TilePos centre) {
  const TileTraits& building = traits_at(map, centre);
  bool whole = is_centre(building);
  footprint(centre, building.side).for_each([&](TilePos pos) {
    const TileTraits& part = traits_at(map, pos);
    whole = whole && part.side == building.side && pos - part.from_centre() == centre;
  });
  return whole;
}

bool is_top_residential(const TileTraits& tile) {
  return tile.building == Building::Residential && tile.level == top_level(Zone::Residential);
}

// From the centre of the north-west building of a square of four to each of their centres.
constexpr std::array<Offset, 4> kQuarters{
    {{0, 0}, {kZoneSide, 0}, {0, kZoneSide}, {kZoneSide, kZoneSide}}};

bool starts_square(const TileMap& map, TilePos centre) {
  return std::ranges::all_of(
             kQuarters,
             [&](Offset to) { return is_top_residential(traits_at(map, centre + to)); }) &&
         std::ranges::all_of(kQuarters, [&](Offset to) { return is_whole(map, centre + to); });
}

// Squares that overlap never have the same rank, so the choice between them needs no wider view.
bool starts_landmark(const TileMap& map, TilePos centre) {
  if (!starts_square(map, centre)) return false;
  const auto rank = [](TilePos pos) { return pos.x / kZoneSide % 2 * 2 + pos.y / kZoneSide % 2; };
  return std::ranges::none_of(kHeadings, [&](Offset heading) {
    const TilePos rival = centre + heading * kZoneSide;
    return rank(rival) < rank(centre) && starts_square(map, rival);
  });
}

Look whole_building_look(const TileMap& map, TilePos centre, const TileTraits& tile) {
  if (is_top_residential(tile)) {
    if (starts_landmark(map, centre))
      return Look::of(Subject::Landmark, 0, 0, variant_at(centre, 3), turns_at(centre));
    if (std::ranges::any_of(kQuarters,
                            [&](Offset to) { return starts_landmark(map, centre - to); }))
      return {};
  }
  const Subject subject = subject_of(tile.building);
  const TileRect plot = footprint(centre, tile.side);
  // Planes take off to the east or the west.
  if (subject == Subject::Airport) return Look::of(subject);
  if (subject == Subject::Seaport) {
    return Look::of(subject, 0, 0, 0, turns_facing(map, plot, [](const TileTraits& beside) {
                      return is_afloat(beside) || beside.kind == TileKind::Shore ? 1 : 0;
                    }));
  }
  const int form = tile.building == Building::FullStadium ? 1 : tile.value_class;
  const int variant = variant_at(centre, tile.level > 0 ? kBuildingVariants : 2);
  return Look::of(subject, form, tile.level, variant, turns_to_road(map, plot));
}

Look plot_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  const Sides border = sides_where(
      [&](Side side) { return toward(side).dx * tile.dx + toward(side).dy * tile.dy > 0; });
  const TilePos centre = pos - tile.from_centre();
  const bool settled = std::ranges::any_of(
      kHeadings, [&](Offset to) { return traits_at(map, centre + to).kind == TileKind::House; });
  if (tile.building == Building::Residential && settled)
    return scattered(Subject::Green, pos, border == 0 ? 1 : 0);
  return Look::of(Subject::Plot, static_cast<int>(tile.building), border, 0,
                  border == 0 ? Look::kUpright : 0);
}

Look town_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  const int building = static_cast<int>(tile.building);
  if (is_zone(tile.building) && tile.level == 0)
    return Look::of(Subject::TownPlot, building, 0, 0, Look::kUpright);
  return Look::of(Subject::TownBuilding, building, tile.level, variant_at(pos, kTileVariants),
                  turns_to_road(map, {pos, pos}));
}

Look building_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  if (tile.side == 1) return town_look(map, pos, tile);
  if (is_zone(tile.building) && tile.level == 0) return plot_look(map, pos, tile);
  const TilePos centre = pos - tile.from_centre();
  const TileTraits& at_centre = traits_at(map, centre);
  const int building = static_cast<int>(tile.building);
  if (!is_centre(at_centre) || at_centre.side != tile.side) {
    // Real files have machinery in the south-east corner of empty industrial zones.
    if (traits_at(map, pos + Offset{-1, -1}).part == tiles::kEmptyIndustrial)
      return plot_look(map, pos, traits(part_of(tiles::kEmptyIndustrial, {1, 1})));
    return scattered(Subject::Ruin, pos, building);
  }
  if (!is_whole(map, centre)) return scattered(Subject::Wing, pos, building, tile.level);
  return pos == centre ? whole_building_look(map, centre, tile) : Look{};
}

Look bridge_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  const bool east_west = (tile.road | tile.rail) == kEastWest;
  const Offset along = toward(east_west ? Side::East : Side::South);
  const auto afloat = [&](int steps) { return is_afloat(traits_at(map, pos + along * steps)); };
  const auto decked = [&](int steps) {
    const TileTraits& other = traits_at(map, pos + along * steps);
    return other.over_water && other.kind == TileKind::Road;
  };
  const int landings = (afloat(-1) ? 0 : kWest) | (afloat(1) ? 0 : kEast);
  const int turns = east_west ? 0 : 1;
  if (tile.rail != 0) return Look::of(Subject::RailBridge, landings, 0, 0, turns);

  BridgePart part = landings == (kWest | kEast) ? BridgePart::Arch : BridgePart::Span;
  if ((east_west ? pos.x : pos.y) % 4 == 0 && std::ranges::all_of(std::array{-2, -1, 1, 2}, decked))
    part = BridgePart::Pylon;
  return Look::of(Subject::RoadBridge, landings, static_cast<int>(part), 0, turns);
}

// Of a drawbridge's four raised tiles, the two in line with the road are drawn, leaf and all.
Look raised_leaf_look(const TileTraits& tile) {
  const bool east_west = tile.road == kEastWest;
  const int index =
      tile.part - (east_west ? tiles::kRaisedLeavesEastWest : tiles::kRaisedLeavesNorthSouth).first;
  if (index % 2 != 0) return {};
  return Look::of(Subject::RoadBridge, 0, static_cast<int>(BridgePart::RaisedLeaf), 0,
                  index + (east_west ? 0 : 1));
}

Look wires_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  const Sides ends = sides_where([&](Side side) {
    return (traits_at(map, pos + toward(side)).wire & bit_of(opposite(side))) == 0;
  });
  WireGround ground = tile.over_water ? WireGround::Water : WireGround::Land;
  if (tile.road != 0) ground = WireGround::Road;
  if (tile.rail != 0) ground = WireGround::Rail;
  return Look::of(Subject::Wires, tile.wire | (ends & tile.wire) << 4, static_cast<int>(ground));
}

// A staircase of bends is drawn as one slanting line.
Look ways_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  const auto network = tile.road != 0 ? &TileTraits::road : &TileTraits::rail;
  const Sides sides = tile.*network;
  const Sides slanted = sides_where([&](Side side) {
    return is_bend(sides) && (sides & bit_of(side)) != 0 &&
           traits_at(map, pos + toward(side)).*network == (sides ^ (kEastWest | kNorthSouth));
  });
  return Look::of(Subject::Ways, tile.road | tile.rail << 4, slanted, (pos.x + pos.y) % 4);
}

Look network_look(const TileMap& map, TilePos pos, const TileTraits& tile) {
  if (tile.wire != 0) return wires_look(map, pos, tile);
  return tile.over_water ? bridge_look(map, pos, tile) : ways_look(map, pos, tile);
}

}  // namespace

Subject subject_of(Building building) {
  switch (building) {
    case Building::Residential: return Subject::Residential;
    case Building::Commercial: return Subject::Commercial;
    case Building::Industrial: return Subject::Industrial;
    case Building::Hospital: return Subject::Hospital;
    case Building::Church: return Subject::Church;
    case Building::Seaport: return Subject::Seaport;
    case Building::Airport: return Subject::Airport;
    case Building::CoalPlant: return Subject::CoalPlant;
    case Building::FireStation: return Subject::FireStation;
    case Building::PoliceStation: return Subject::PoliceStation;
    case Building::Stadium:
    case Building::FullStadium: return Subject::Stadium;
    case Building::NuclearPlant: return Subject::NuclearPlant;
    case Building::None: break;
  }
  return Subject::Nothing;
}

Look look_of(const TileMap& map, TilePos pos) {
  const TileId id = map.at(pos).id;
  const TileTraits& tile = traits(id);
  switch (tile.kind) {
    case TileKind::Dirt:
    case TileKind::Water:
    case TileKind::Shore:
    case TileKind::Flood:
    case TileKind::OpenSpan: return {};
    case TileKind::Forest: return scattered(Subject::Forest, pos, id == tiles::kForest ? 3 : 2);
    case TileKind::Park: return scattered(Subject::Park, pos);
    case TileKind::Fountain: return Look::of(Subject::Fountain);
    case TileKind::Mast: return Look::of(Subject::Mast);
    case TileKind::Unused:
    case TileKind::Rubble:
    case TileKind::Debris: return scattered(Subject::Rubble, pos);
    case TileKind::Radiation: return scattered(Subject::Radiation, pos);
    case TileKind::Fire: return scattered(Subject::Embers, pos);
    case TileKind::RaisedLeaf: return raised_leaf_look(tile);
    case TileKind::Road:
    case TileKind::Rail:
    case TileKind::Wire: return network_look(map, pos, tile);
    case TileKind::House:
      return Look::of(Subject::House, tile.value_class, 0, variant_at(pos, kBuildingVariants),
                      turns_to_road(map, {pos, pos}));
    case TileKind::Building: return building_look(map, pos, tile);
  }
  return {};
}

int influence_of(TileId id) {
  const TileTraits& tile = traits(id);
  // To the far members of the squares that vie with one of its own.
  if (is_top_residential(tile)) return 3 * kZoneSide + 1;
  // Otherwise the furthest is across its own building, or from a seaport's edge to its centre.
  return std::max(tile.side - 1, kZoneSide);
}

}  // namespace borough::art
