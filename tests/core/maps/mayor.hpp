#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/city/simulation.hpp"

namespace borough::test {

// Plays one of the starts with nothing but a player's commands, and with no random disasters.
class Mayor {
 public:
  Mayor(std::string start, std::uint64_t seed);

  const TileMap& tiles() const { return city_->tiles(); }
  std::int64_t figure(std::string_view name) const;
  // "Under way", "Won" or "Lost".
  std::string verdict() const;

  void wait_years(int years);
  bool build(std::string tool, TilePos from, TilePos to);
  bool build(std::string tool, TilePos pos) { return build(std::move(tool), pos, pos); }

  // Wherever a lot has stayed empty between a street and other buildings.
  void fill_vacant_lots(const std::string& tool);
  // Puts back the zones, roads and power lines that the city began with.
  void rebuild();

 private:
  std::unique_ptr<Simulation> city_;
  TileMap at_first_;
};

}  // namespace borough::test
