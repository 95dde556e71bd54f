#pragma once

#include <vector>

#include "client/desktop/view/scene.hpp"
#include "client/desktop/view/stage.hpp"

namespace borough::view {

// Draws smoke, spray, fire, glints on water and the glow of radiation. Returns the points above
// the buildings in view that have no power.
std::vector<Vec3> draw_effects(Stage& stage, const TileMap& map, const Scene& scene,
                               art::Gallery& gallery);

}  // namespace borough::view
