#pragma once

#include "client/desktop/view/canvas.hpp"
#include "core/world/coordinates.hpp"

// Aids to pointing that are worked into a frame's pixels, so that nearer things hide them.
namespace borough::view {

// Outlines and tints a plot, with whatever stands on it.
void highlight_plot(Canvas& frame, Projection projection, TileRect plot, Rgb colour);

// Shows the edges of the tiles on the open ground around one, fading with distance.
void draw_tile_grid(Canvas& frame, Projection projection, TilePos around, Size map);

}  // namespace borough::view
