#pragma once

#include <initializer_list>
#include <string_view>

#include "core/formats/city_file.hpp"
#include "core/maps/landscape.hpp"
#include "core/world/catalogue.hpp"

namespace borough::maps {

// The value class of what is built.
enum class Wealth : std::uint8_t { Poor, Modest, Comfortable, Rich };

// Lays out a town with the players' own tools. A plan that they refuse is a bug, and throws.
class Town {
 public:
  explicit Town(TileMap land) : map_(std::move(land)) {}

  void place(std::string_view tool, TilePos centre);
  void line(std::string_view tool, std::initializer_list<TilePos> points);
  void park(TileRect area);

  // A row of blocks with a street around each, from the street corner in the north-west. A space
  // parts two blocks, and each other letter is a lot of 3 x 3:
  //   h houses   r R low and high apartments   c C shops and towers   i I small and large works
  //   H hospital   + church   P police   F fire station   * square   o green   . vacant
  void blocks(TilePos corner, Wealth wealth, std::initializer_list<std::string_view> rows);

  // A road with lots of one letter scattered along both sides.
  void lane(char letter, Wealth wealth, std::initializer_list<TilePos> points);

  // Joins everything to the power plants, and lets woods take what is left of their patches.
  CityFile finish(int year, Money funds, std::initializer_list<Patch> woods);

 private:
  void build(std::string_view tool, TilePos from, TilePos to);
  void fill_lot(char letter, TilePos centre, Wealth wealth);
  void write_building(TilePos centre, TileId building);
  void write_houses(TilePos centre, Wealth wealth);
  bool has_elbow_room(TilePos centre) const;
  bool is_bare(TileRect area) const;

  TileMap map_;
};

}  // namespace borough::maps
