#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/world/catalogue.hpp"
#include "core/world/tile_map.hpp"

namespace borough::classic {

// All that a trip needs to know of a tile, in one byte: which neighbours are drivable, which
// zones' trips arrive here, and whether it takes traffic.
class Routes {
 public:
  // A tile's place in the padded array. Places are in scan order.
  enum class Place : std::uint32_t {};
  static constexpr Place kNowhere{0};

  static constexpr int kMaxMoves = 30;
  static constexpr int kMaxSaved = kMaxMoves / 2;
  static constexpr int kMaxTripsAtOnce = 128;

  struct Trip {
    std::uint64_t seed;
    Place access;
    Zone from;
  };
  struct Journey {
    // The position after every second move, written from the end backward.
    std::array<Place, kMaxSaved> saved;
    std::int32_t saved_count;  // Negative if the trip failed.
  };

  Routes() = default;
  explicit Routes(const TileMap& map);
  bool operator==(const Routes&) const = default;

  // Whether one tile in place of the other calls for mend().
  static bool differ(TileId a, TileId b) {
    return traits(a).drivable != traits(b).drivable ||
           traits(a).ends_trips != traits(b).ends_trips ||
           tiles::kRoads.contains(a) != tiles::kRoads.contains(b);
  }
  void mend(const TileMap& map, TilePos changed);

  // C16.
  Place access_of(TilePos centre) const;
  // C17, for up to kMaxTripsAtOnce trips.
  void drive(std::span<const Trip> trips, std::span<Journey> journeys) const;
  bool arrives(const Trip& trip) const;

  bool takes_traffic(Place place) const {
    return (bytes_[static_cast<std::size_t>(place)] & kTakesTraffic) != 0;
  }
  Place place_of(TilePos pos) const { return static_cast<Place>(step_of({pos.x + 1, pos.y + 1})); }
  TilePos pos_of(Place place) const {
    const auto index = static_cast<std::uint32_t>(place);
    const auto column = static_cast<int>(index * columns_per_place_ >> 32U);
    return {column - 1, static_cast<int>(index) - column * stride_ - 1};
  }

 private:
  static constexpr std::uint8_t kWays = 0x0F;
  static constexpr unsigned kArrivalShift = 4;
  static constexpr std::uint8_t kTakesTraffic = 0x80;

  struct Move {
    std::int16_t step = 0;
    Sides ways_on = 0;  // All but the way back.
    bool operator==(const Move&) const = default;
  };

  int step_of(Offset offset) const { return offset.dx * stride_ + offset.dy; }
  std::uint8_t byte_at(TilePos pos) const {
    return bytes_[static_cast<std::size_t>(place_of(pos))];
  }
  void refresh(const TileMap& map, TilePos pos);

  int stride_ = 0;
  // 1 / stride in fixed point, so that a place gives its tile without a division.
  std::uint64_t columns_per_place_ = 0;
  std::vector<std::uint8_t> bytes_;
  // By the sides that are open, then the side that is tried first. With none open, it stays.
  std::array<std::array<Move, kSides.size()>, kWays + 1> moves_{};
};

}  // namespace borough::classic
