#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/metro/traffic/vehicles.hpp"
#include "core/world/streets.hpp"

namespace borough::metro {

// Ids depend on the order in which roads were built, so no rule may depend on their order.
using JunctionId = std::int32_t;
// One direction of the road between two junctions: the junction at its end times four, plus the
// side by which it arrives.
using LinkId = std::int32_t;
inline constexpr std::int32_t kNoId = -1;

constexpr LinkId link_into(JunctionId junction, Side side) {
  return junction * 4 + static_cast<int>(side);
}
constexpr JunctionId end_of(LinkId link) { return link >> 2; }
constexpr Side side_of(LinkId link) { return static_cast<Side>(link & 3); }

// Travel times are in sixteenths of a tick.
inline constexpr int kTimeScale = 16;

struct Lane {
  std::vector<Car> cars;  // The front one first, so that each follows the slot before it.
  int promised = 0;       // The footprints of those cleared to come in.
  // Of the vehicle that left last: how far its tail is behind the line, and its speed.
  std::uint16_t overhang = 0, overhang_speed = 0;
};

// What drivers have found on a link (M1).
struct Measures {
  Tick at = 0;
  std::int32_t delay = 0;
  std::int32_t passed = 0;  // Since the traffic map last took its count.
  bool operator==(const Measures&) const = default;
};

struct Link {
  LinkId reverse = kNoId;  // None where the junction has no such arm.
  std::int32_t length = 0;
  std::int32_t free_time = 0;
  std::int32_t cars = 0;
  std::int32_t kept_clear = 0;  // For this tick: where an emergency vehicle is pulling out (V12).
  std::uint16_t speed_limit = 0;
  std::uint8_t lanes = 0;
  RoadClass road{};
  Measures measures;

  // A delay that nobody has met for a while is forgotten, so that someone tries the road again.
  int delay(Tick now) const {
    return measures.delay >> std::min<Tick>((now - measures.at) >> 8, 30);
  }
};

struct Signal {
  bool east_west = false;  // The road that has green or amber.
  bool amber = false;
  std::uint8_t age = 0, green_ticks = 0;
  Sides urged = 0;  // By emergency vehicles, since the last tick.
  bool operator==(const Signal&) const = default;

  Sides open() const { return east_west ? kEastWest : kNorthSouth; }
};

// The vehicles through a junction and the ticks they lost, in this period and the one before.
struct Tally {
  static constexpr int kPeriod = 512;
  Tick period = 0;
  std::array<std::int32_t, 2> vehicles{}, lost{};
  bool operator==(const Tally&) const = default;

  void roll_to(Tick now);
};

struct Junction {
  TilePos pos;
  StreetShape shape;
  Signal signal;
  // For this tick: the crossings with people on them or about to be, and those they wait at.
  Sides walked = 0, awaited = 0;
  bool barred = false;  // For this tick, by a train.
  Movements held = 0;
  std::array<std::uint8_t, kMovements> holders{};
  // V11. These are let in only as far as a turning bay, so oncoming traffic need not heed them.
  Movements bayed = 0;
  std::array<std::uint8_t, 4> in_bay{};  // By side.
  Tally tally;

  int reach() const { return spec_of(shape.widest).reach; }
  // V6. The one node of a ring road counts as a junction.
  bool allows_u_turn() const { return std::popcount(shape.ways) != 2 || !shape.is_node; }
  bool allows(Side from, Turn turn) const {
    return has(shape.ways, exit_side(from, turn)) && (turn != Turn::Back || allows_u_turn());
  }
};

struct Spot {
  LinkId link = kNoId;
  int pos = 0;
};

// The links from which a place can be reached.
struct Berths {
  std::array<Spot, 4> spots{};
  std::size_t count = 0;

  const Spot* begin() const { return spots.data(); }
  const Spot* end() const { return spots.data() + count; }
};

// The junctions, links and lanes that follow from the tiles of the roads or of the rails.
class LaneNetwork {
 public:
  struct Change {
    std::vector<std::pair<TilePos, StreetShape>> shapes;
    std::vector<LinkId> links;  // To be laid afresh, in an order that does not depend on ids.
  };

  LaneNetwork() = default;
  LaneNetwork(Network network, const TileMap& map, const StreetLayer& streets);

  // What has to change around these tiles. Its links must be emptied before mend().
  Change survey(const TileMap& map, const StreetLayer& streets,
                std::span<const TilePos> changed) const;
  void mend(const Change& change);

  bool is_rail() const { return network_ == Network::Rail; }
  Size size() const { return size_; }
  int index_of(TilePos pos) const { return pos.x * size_.height + pos.y; }
  TilePos pos_of(int index) const { return {index / size_.height, index % size_.height}; }
  Sides ways_at(TilePos pos) const { return size_.contains(pos) ? cell(pos).shape.ways : 0; }
  JunctionId junction_at(int tile) const {
    return cells_[tile].along == 0 ? cells_[tile].owner : kNoId;
  }
  JunctionId junction_at(TilePos pos) const {
    return size_.contains(pos) ? junction_at(index_of(pos)) : kNoId;
  }

  Junction& junction(JunctionId id) { return junctions_[id]; }
  const Junction& junction(JunctionId id) const { return junctions_[id]; }
  Link& link(LinkId id) { return links_[id]; }
  const Link& link(LinkId id) const { return links_[id]; }
  Lane& lane(LinkId id, int lane) { return lanes_[id * kMaxLanes + lane]; }
  const Lane& lane(LinkId id, int lane) const { return lanes_[id * kMaxLanes + lane]; }
  std::span<Lane> lanes(LinkId id) { return {&lane(id, 0), links_[id].lanes}; }
  std::span<const Lane> lanes(LinkId id) const { return {&lane(id, 0), links_[id].lanes}; }
  // From the junction at its start to that at its end.
  std::span<const TilePos> tiles(LinkId id) const { return tiles_[id]; }
  int link_capacity() const { return static_cast<int>(links_.size()); }

  JunctionId start_of(LinkId id) const { return end_of(links_[id].reverse); }
  LinkId link_out(JunctionId junction, Side side) const {
    return links_[link_into(junction, side)].reverse;
  }
  LinkId link_after(LinkId id, Turn turn) const {
    return link_out(end_of(id), exit_side(side_of(id), turn));
  }

  // So far into a tile from one of its sides, on the link that comes that way.
  std::optional<Spot> spot_at(TilePos pos, Side from, int depth) const;
  // The same for the middle of the tile, but clear of both junctions.
  std::optional<Spot> berth_at(TilePos pos, Side from) const;
  // V6: with a median, only on the building's side.
  Berths berths(Place place) const;
  // How far a spot is from the edge at which its link enters its first junction's tile.
  int distance_to(Spot spot) const;

  // Equal for tiles between which one can drive, and kNoId off the network.
  int region_of(TilePos pos) const;
  bool joins(TilePos a, TilePos b) const { return region_of(a) == region_of(b); }
  // Grows with the length of all that one can drive to from a tile, and is 0 off the network.
  int extent_at(TilePos pos) const;

  // In scan order.
  void for_each_junction(TileRect area, auto&& visit) const {
    area.clipped_to(size_).for_each([&](TilePos pos) {
      if (cell(pos).along == 0 && cell(pos).owner != kNoId) visit(cell(pos).owner);
    });
  }
  // Each link that has a tile in the area, once.
  std::vector<LinkId> links_in(TileRect area) const;

 private:
  struct Cell {
    StreetShape shape;
    std::int32_t owner = kNoId;  // A junction, or one of the two links that pass.
    std::int32_t along = 0;      // Its index in that link's tiles.
  };

  Cell& cell(TilePos pos) { return cells_[index_of(pos)]; }
  const Cell& cell(TilePos pos) const { return cells_[index_of(pos)]; }
  void add_links_at(TilePos pos, std::vector<LinkId>& links) const;
  void sort_links(std::vector<LinkId>& links) const;
  int true_length(LinkId id) const;
  void add_junction(TilePos pos);
  void lay_links_from(TilePos pos);
  void lay_link(JunctionId start, Side side);
  void label_regions() const;

  Network network_{};
  Size size_;
  std::vector<Cell> cells_;
  std::vector<Junction> junctions_;
  std::vector<Link> links_;
  std::vector<Lane> lanes_;
  std::vector<std::vector<TilePos>> tiles_;
  std::vector<JunctionId> spare_junctions_;
  mutable std::vector<int> regions_;  // By junction. Empty until it is next asked for.
  mutable std::vector<int> extents_;  // By region.
};

// The side of a tile on which its neighbour lies.
constexpr Side side_toward(TilePos pos, TilePos neighbour) {
  if (neighbour.x == pos.x) return neighbour.y < pos.y ? Side::North : Side::South;
  return neighbour.x < pos.x ? Side::West : Side::East;
}

inline int tiles_between(TilePos a, TilePos b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

}  // namespace borough::metro
