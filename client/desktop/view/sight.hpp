#pragma once

#include <optional>
#include <vector>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/view/scene.hpp"

// What stands between the viewer and the ground. A building is given as the tile of its look.
namespace borough::view {

// The nearest building that covers a pixel of the plane.
std::optional<TilePos> building_at(Vec2 pixel, const Scene& scene, Projection projection,
                                   art::Gallery& gallery);

// The tall buildings that hide the ground around a tile.
std::vector<TilePos> buildings_hiding(TilePos cursor, const Scene& scene, Projection projection,
                                      art::Gallery& gallery);

}  // namespace borough::view
