#pragma once

#include <QColor>
#include <cstdint>

#include "core/city/description.hpp"

namespace borough::view {

// Opaque, and darker for a higher value, so that it reads in greyscale. A category's value is its
// place in the legend, from 1. Where an overlay says nothing, the colour is transparent.
QColor overlay_colour(const OverlaySpec& spec, std::uint8_t value);

}  // namespace borough::view
