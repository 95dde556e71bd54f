#pragma once

#include "client/desktop/art/model.hpp"
#include "client/desktop/view/canvas.hpp"

namespace borough::view {

// Every pixel that a lamp in view space can light.
PixelRect extent_of(const art::Lamp& lamp, Projection projection);

// Adds to a canvas's glows the bulb of a lamp in view space, and what it lights.
void shine(const art::Lamp& lamp, Projection projection, Canvas& canvas);

}  // namespace borough::view
