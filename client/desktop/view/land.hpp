#pragma once

#include "client/desktop/view/scene.hpp"

// The colours of the bare map, which are worked out for each pixel and so have no seams.
namespace borough::view {

inline constexpr Rgb kGrass = 0x8fc061, kOpenWater = 0x3590cc;
// The map is a slab of earth this many tiles thick.
inline constexpr float kSlabDepth = 1.5F;

// Smooth, from 0 to 255, with about one bump in each unit.
std::uint32_t noise_at(Vec2 point);

Rgb land_colour(const Grid<Soil>& soils, Vec2 ground, float tile_width);
// Of the slab's side, below a point on the map's edge.
Rgb cliff_colour(const Grid<Soil>& soils, Vec2 ground, float depth);

}  // namespace borough::view
