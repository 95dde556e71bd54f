#pragma once

#include <QImage>
#include <cstdint>
#include <vector>

#include "core/city/description.hpp"
#include "core/world/grid.hpp"
#include "core/world/streets.hpp"
#include "core/world/tile_map.hpp"

// Still pictures. Each may be made on any thread.
namespace borough::view {

// One pixel for each tile, north up.
QImage flat_map(const TileMap& map);
// The same in grey, under an overlay's colours.
QImage flat_map(const TileMap& map, const OverlaySpec& spec, const Grid<std::uint8_t>& values);

inline constexpr int kMaxPictureWidth = 8192;

// The whole city as the game shows it, on a transparent ground and a little over half as high as
// it is wide. A width above the limit is reduced to it.
QImage city_picture(const TileMap& map, int width, int rotation = 0,
                    const StreetLayer& streets = {});

// So many pixels of the city, which frame these tiles with some of their surroundings.
QImage city_close_up(const TileMap& map, const StreetLayer& streets,
                     const std::vector<TilePos>& subject, QSize size, int rotation);

// A square of so many device pixels, on a transparent ground.
QImage tool_icon(const ToolSpec& tool, int side);

}  // namespace borough::view
