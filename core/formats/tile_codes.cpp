#include "core/formats/tile_codes.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/build/joining.hpp"
#include "core/formats/bits.hpp"
#include "core/formats/building_bits.hpp"
#include "core/world/random.hpp"
#include "core/world/terrain.hpp"

namespace borough::formats {
namespace {

using namespace tiles;

// In the city's table, this one says that a building starts here.
constexpr std::uint8_t kBuildingCode = 14;

constexpr std::array kCityCodes{kDirt,
                                kWater,
                                kChannel,
                                kShores.first,
                                kForest,
                                kParks.first,
                                kRubble.first,
                                kPlainRoads.first,
                                kPlainRails.first,
                                kPlainWires.first,
                                kRoadEastWestUnderWire,
                                kRoadNorthSouthUnderWire,
                                kBridgeEastWest,
                                kBridgeNorthSouth};

constexpr std::array kTownCodes{
    kDirt,         kWater,        kForest,           kParks.first,      kPlainRoads.first,
    kTownPlant,    kTownHome + 1, kTownHome + 2,     kTownHome + 3,     kTownShop + 1,
    kTownShop + 2, kTownShop + 3, kTownWorkshop + 1, kTownWorkshop + 2, kTownWorkshop + 3};

std::span<const TileId> codes_in(CodeTable table) {
  if (table == CodeTable::Town) return kTownCodes;
  return kCityCodes;
}

// The id that stands for all those whose shape or picture follows from their place.
TileId shapeless(TileId id) {
  if (kWoods.contains(id)) return kForest;
  for (const TileRange alike : {kShores, kParks, kRubble, kPlainRoads, kPlainRails, kPlainWires})
    if (alike.contains(id)) return alike.first;
  return id;
}

TileId piece_at(const TileMap& map, TilePos pos, Network network) {
  Sides joined = 0;
  for (const Side side : kSides)
    if (build::joins(network, map.at_or_dirt(pos + toward(side)), side)) joined |= bit_of(side);
  return piece_joining(network, joined);
}

TileId shaped(const TileMap& map, TilePos pos) {
  const TileId id = map.at(pos).id;
  if (id == kPlainRoads.first) return piece_at(map, pos, Network::Road);
  if (id == kPlainRails.first) return piece_at(map, pos, Network::Rail);
  if (id == kPlainWires.first) return piece_at(map, pos, Network::Wire);
  if (id == kShores.first) return shore_picture(map, pos);
  if (id == kForest) return forest_picture(map, pos);
  if (id == kParks.first || id == kRubble.first) return id + pick_at(pos, kParks.count());
  return id;
}

// Goes row by row, passing over the tiles of buildings that it has met.
class RowWalk {
 public:
  explicit RowWalk(Size size) : size_(size), first_free_row_(size.width) {}

  void visit_free_tiles(auto&& visit) {
    for (int y = 0; y < size_.height; ++y)
      for (int x = 0; x < size_.width; ++x)
        if (first_free_row_[x] <= y) visit(TilePos{x, y});
  }

  bool has_room(TilePos corner, int side) const {
    return size_.contains(corner + Offset{side - 1, side - 1}) &&
           std::ranges::max(std::span(first_free_row_).subspan(corner.x, side)) <= corner.y;
  }
  void take(TilePos corner, int side) {
    std::ranges::fill(std::span(first_free_row_).subspan(corner.x, side), corner.y + side);
  }

  std::size_t index_of(TilePos pos) const { return pos.y * size_.width + pos.x; }
  // A building's spare tiles are those after its first, row by row.
  std::size_t spare_index(TilePos corner, int side, int spare) const {
    return index_of(corner + Offset{(spare + 1) % side, (spare + 1) / side});
  }

 private:
  Size size_;
  std::vector<int> first_free_row_;  // By column.
};

}  // namespace

Tile settled(Tile tile) {
  const TileTraits& what = traits(tile.id);
  if (what.kind == TileKind::Road)
    return Tile{without_traffic(tile.id), tile.flags}.without(kPowered | kAnimated);
  // Some files mark every tile as animated. It does nothing to a tile that has no next frame,
  // except that ground or water with any flag at all is not bare.
  if (traits(what.view).next_frame == what.view && what.flags != 0)
    tile = tile.with(kAnimated, fresh(tile.id).has(kAnimated));
  return Tile{what.kind == TileKind::OpenSpan ? tile.id : what.view, tile.flags}.without(kPowered);
}

bool look_alike(TileId a, TileId b) {
  const TileTraits& first = traits(a);
  if (first.kind == TileKind::House)
    return kHouses.contains(b) && first.value_class == traits(b).value_class;
  return a == b || (a < kRoads.first && shapeless(a) == shapeless(b));
}

CodedMap encode_map(const TileMap& map, std::optional<TilePos> plane) {
  const bool is_town =
      std::ranges::any_of(map.ids(), [](TileId id) { return kTownBuildings.contains(id); });
  CodedMap coded{is_town ? CodeTable::Town : CodeTable::City, map.size(),
                 std::vector<std::uint8_t>(map.size().area())};
  const std::span<const TileId> table = codes_in(coded.table);
  RowWalk walk(map.size());
  walk.visit_free_tiles([&](TilePos pos) {
    std::uint8_t& code = coded.codes[walk.index_of(pos)];
    if (const int side = is_town ? 0 : side_of_building_at(map, pos);
        side > 0 && walk.has_room(pos, side)) {
      code = kBuildingCode;
      const SpareBits spare = spare_bits_for(map, pos, plane);
      for (int at = 0; at < std::min<int>(side * side - 1, spare.size()); ++at)
        coded.codes[walk.spare_index(pos, side, at)] = spare[at];
      walk.take(pos, side);
      return;
    }
    const TileId id = settled(map.at(pos)).id;
    const auto listed = std::ranges::find(table, shapeless(id));
    code = listed == table.end() ? kRareCode : static_cast<std::uint8_t>(listed - table.begin());
    if (code == kRareCode) coded.rare.push_back(shapeless(id));
  });
  return coded;
}

DecodedMap decode_map(const CodedMap& coded) {
  const std::span<const TileId> table = codes_in(coded.table);
  DecodedMap decoded{TileMap(coded.size)};
  TileMap& map = decoded.map;
  auto rare = coded.rare.begin();
  RowWalk walk(coded.size);
  walk.visit_free_tiles([&](TilePos pos) {
    const std::uint8_t code = coded.codes[walk.index_of(pos)];
    if (code < table.size()) {
      map.set(pos, fresh(table[code]));
    } else if (code == kRareCode) {
      if (rare == coded.rare.end()) throw Malformed("a rare tile is missing");
      map.set(pos, settled(fresh(*rare++)));
    } else {
      SpareBits spare{};
      const auto read = [&](int side) {
        if (!walk.has_room(pos, side)) throw Malformed("a building has no room");
        for (int at = 0; at < std::min<int>(side * side - 1, spare.size()); ++at)
          spare[at] = coded.codes[walk.spare_index(pos, side, at)];
      };
      // Its kind, and so its size, is in the two tiles after the first, whatever that size is.
      read(kLeastBuildingSide);
      const int side = side_of(spare);
      read(side);
      raise_building(map, pos, spare, decoded.plane);
      walk.take(pos, side);
    }
  });
  // No shape depends on the shape of a neighbour, so the map can change in place.
  whole(coded.size).for_each([&](TilePos pos) {
    map.set(pos, {shaped(map, pos), map.at(pos).flags});
  });
  return decoded;
}

}  // namespace borough::formats
