#pragma once

#include <array>
#include <cstddef>

#include "client/desktop/ui/theme.hpp"

namespace borough::desktop {

// Demands and graphs both begin with homes, shops and industry, so the same place is the same
// colour.
inline QColor series_colour(std::size_t index) {
  constexpr std::array kColours{theme::kGood, theme::kInfo,          theme::kAccent,
                                theme::kBad,  QColor{200, 156, 255}, QColor{110, 220, 225}};
  return kColours[index % kColours.size()];
}

}  // namespace borough::desktop
