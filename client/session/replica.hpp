#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/city/description.hpp"
#include "core/city/reports.hpp"
#include "core/city/street_life.hpp"
#include "core/world/grid.hpp"
#include "core/world/tile_map.hpp"

namespace borough::client {

// A city as its viewers see it. Every tile id is in the catalogue.
struct Replica {
  RulesDescription rules{};
  TileMap tiles{};
  std::vector<std::int64_t> figures{};  // In the order of the rules.
  // In the order of the rules, and empty unless subscribed to.
  std::vector<std::optional<Grid<std::uint8_t>>> overlays{};
  std::vector<Mover> movers{};
  StreetLife street_life{};       // Of the area last subscribed to.
  std::vector<Notice> notices{};  // The recent ones, oldest first.

  // 0 if the rules have no such figure.
  std::int64_t figure(std::string_view name) const {
    const auto index = index_by_name(rules.figures, name);
    return index ? figures[*index] : 0;
  }
  // Null until it has been subscribed to and has arrived.
  const Grid<std::uint8_t>* overlay(std::string_view name) const {
    const auto index = index_by_name(rules.overlays, name);
    return index && overlays[*index] ? &*overlays[*index] : nullptr;
  }
  // Null unless the rules have lanes, and the layer has arrived.
  const Grid<std::uint8_t>* streets() const {
    const Grid<std::uint8_t>* layer = overlay(kStreetsOverlay);
    return layer && layer->size() == tiles.size() ? layer : nullptr;
  }
};

// What one message from the server changed.
struct Changes {
  bool everything = false;  // The replica was replaced, perhaps by one of another size.
  std::vector<TilePos> tiles{};
  bool figures = false;
  std::vector<std::size_t> overlays{};
  bool movers = false;
  bool street_life = false;
  std::vector<Notice> notices{};  // The new ones.
};

}  // namespace borough::client
