#include "core/formats/building_bits.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/formats/bits.hpp"
#include "core/formats/tile_codes.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"

namespace borough::formats {
namespace {

constexpr Offset kCornerToCentre{1, 1};
constexpr int kPicturesPerHouseClass = 3;

// A run of the spare bits, counted from the low bit of the first tile.
struct BitField {
  int first, count;

  int in(const SpareBits& spare) const {
    int value = 0;
    for (int bit = first + count; bit-- > first;)
      value = 2 * value + ((spare[bit / 4] >> (bit % 4)) & 1);
    return value;
  }
  void put(SpareBits& spare, int value) const {
    for (int bit = first; bit < first + count; ++bit, value /= 2)
      spare[bit / 4] |= (value % 2) << (bit % 4);
  }
};

constexpr BitField kKind{0, 6}, kGrewHere{6, 1}, kWorking{7, 1};
constexpr BitField kHasPlane{8, 1}, kPlaneX{12, 12}, kPlaneY{24, 12};
constexpr BitField has_house(int lot) { return {8 + lot, 1}; }
constexpr BitField house_class(int lot) { return {16 + 2 * lot, 2}; }
constexpr BitField lost_house(int lot) { return {16 + 2 * lot, 1}; }  // Where there is none.

// The centre of each kind of building, at each level and value class: just 64.
const std::vector<TileId>& building_table() {
  static const std::vector<TileId> table = [] {
    std::vector<TileId> centres;
    for (TileId id{}; number_of(id) < tiles::kClassicCount; id = id + 1)
      if (traits(id).kind == TileKind::Building && traits(id).centre == id) centres.push_back(id);
    return centres;
  }();
  return table;
}

TileId centre_named_by(const SpareBits& spare) { return building_table().at(kKind.in(spare)); }

Offset offset_of(TilePos pos, TilePos centre) { return {pos.x - centre.x, pos.y - centre.y}; }

}  // namespace

int side_of_building_at(const TileMap& map, TilePos corner) {
  const TilePos centre = corner + kCornerToCentre;
  const TileId id = map.at_or_dirt(centre).id;
  if (traits(id).centre != id || !std::ranges::binary_search(building_table(), id)) return 0;
  const int side = traits(id).side;
  int standing = 0;
  footprint(centre, side).for_each([&](TilePos pos) {
    const TileTraits& there = traits(map.at_or_dirt(pos).id);
    const bool is_its_house = id == tiles::kEmptyResidential && there.kind == TileKind::House;
    if (is_its_house || there.part == part_of(id, offset_of(pos, centre))) ++standing;
  });
  return 2 * standing > side * side ? side : 0;
}

SpareBits spare_bits_for(const TileMap& map, TilePos corner, std::optional<TilePos>& plane) {
  const TilePos centre = corner + kCornerToCentre;
  const TileId id = map.at(centre).id;
  SpareBits spare{};
  kKind.put(spare, static_cast<int>(std::ranges::lower_bound(building_table(), id) -
                                    building_table().begin()));
  kGrewHere.put(spare, map.at(centre).has(kBulldozable) ? 1 : 0);
  footprint(centre, traits(id).side).for_each([&](TilePos pos) {
    if (traits(map.at(pos).id).part != map.at(pos).id) kWorking.put(spare, 1);
  });
  for (int lot = 0; id == tiles::kEmptyResidential && lot < std::ssize(kHeadings); ++lot) {
    const Tile tile = map.at(centre + kHeadings[lot]);
    if (tiles::kHouses.contains(tile.id)) {
      has_house(lot).put(spare, 1);
      house_class(lot).put(spare, traits(tile.id).value_class);
    } else if (tile.has(kBulldozable)) {
      lost_house(lot).put(spare, 1);
    }
  }
  if (id == tiles::kAirport && plane) {
    kHasPlane.put(spare, 1);
    kPlaneX.put(spare, plane->x);
    kPlaneY.put(spare, plane->y);
    plane.reset();
  }
  return spare;
}

int side_of(const SpareBits& spare) { return traits(centre_named_by(spare)).side; }

void raise_building(TileMap& map, TilePos corner, const SpareBits& spare,
                    std::optional<TilePos>& plane) {
  const TilePos centre = corner + kCornerToCentre;
  const TileId id = centre_named_by(spare);
  footprint(centre, traits(id).side).for_each([&](TilePos pos) {
    const TileId part = part_of(id, offset_of(pos, centre));
    map.set(pos, settled(fresh(kWorking.in(spare) != 0 ? first_frame_of(part) : part)));
  });
  map.set(centre, map.at(centre).with(kBulldozable, kGrewHere.in(spare) != 0));
  for (int lot = 0; id == tiles::kEmptyResidential && lot < std::ssize(kHeadings); ++lot) {
    const TilePos pos = centre + kHeadings[lot];
    if (has_house(lot).in(spare) == 0) {
      map.set(pos, map.at(pos).with(kBulldozable, lost_house(lot).in(spare) != 0));
      continue;
    }
    map.set(pos, fresh(tiles::kHouses.first + (kPicturesPerHouseClass * house_class(lot).in(spare) +
                                               pick_at(pos, kPicturesPerHouseClass))));
  }
  if (id != tiles::kAirport || kHasPlane.in(spare) == 0) return;
  plane = TilePos{kPlaneX.in(spare), kPlaneY.in(spare)};
  if (!map.contains(*plane)) throw Malformed("the plane is off the map");
}

}  // namespace borough::formats
