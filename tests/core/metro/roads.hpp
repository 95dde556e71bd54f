#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/metro/traffic/traffic.hpp"

namespace borough::metro {

using enum Side;
inline constexpr RoadClass kDirt = RoadClass::Dirt, kStreet = RoadClass::Street,
                           kWide = RoadClass::Wide, kAvenue = RoadClass::Avenue,
                           kBoulevard = RoadClass::Boulevard;

inline constexpr TilePos kCross{20, 20};

// Roads with traffic and no city. Every tick is audited.
class Roads {
 public:
  struct Seen {
    LinkId link;
    int lane;
    Car car;
    Pose pose;
  };

  Roads();

  // A rectangle of tiles, usually a line.
  Roads& lay(TilePos from, TilePos to, RoadClass road = RoadClass::Street);
  // From edge to edge, through kCross.
  Roads& cross(RoadClass east_west, RoadClass north_south);
  void bulldoze(TilePos from, TilePos to);
  void set_control(TilePos pos, Control control);

  // It sets out on the side of the road that suits its goal, and ends there.
  std::uint32_t send(TilePos from, TilePos to, VehicleKind kind = VehicleKind::Car);
  std::uint32_t send(Trip trip);
  // Puts a vehicle in the right-hand lane of an eastbound road for so many ticks.
  std::uint32_t park(TilePos where, std::uint8_t ticks, TilePos then);

  void run(int ticks);
  // False if it has not happened in so many ticks.
  bool run_until(const std::function<bool()>& done, int ticks = 2000);
  bool run_until_over(std::uint32_t id, const std::function<void(const Seen&)>& watch = {});

  std::optional<Seen> see(std::uint32_t id) const;
  const Junction& junction(TilePos pos = kCross) const;

  TileMap map;
  StreetLayer streets;
  Traffic traffic;
  std::map<std::uint32_t, Tick> ended;
};

// So many tiles out from kCross.
constexpr TilePos arm(Side side, int tiles = 8) { return kCross + toward(side) * tiles; }

}  // namespace borough::metro
