#pragma once

#include <cstdint>
#include <vector>

#include "core/city/description.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

struct Overlay {
  OverlaySpec spec;
  Grid<std::uint8_t> (*draw)(const City&);
};

const std::vector<Overlay>& overlay_table();

}  // namespace borough::classic
