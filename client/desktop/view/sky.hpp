#pragma once

#include <cstdint>
#include <span>

#include "client/desktop/art/colour.hpp"

// A picture is drawn once, as by day, along with what its lights give off. The sky mixes the two
// in each frame, so that dusk redraws nothing.
namespace borough::view {

// 0xAARRGGBB, premultiplied.
using Pixel = std::uint32_t;
inline constexpr Pixel kOpaque = 0xff000000;

// 0xLLRRGGBB: light that a pixel gives off, while the city is at least as lively as LL.
using Glow = std::uint32_t;
inline constexpr std::uint32_t kLiveliest = 200;

struct Sky {
  art::Rgb daylight = 0xffffff;
  std::uint32_t lamps = 0;  // How much lights show, of 256.
  std::uint32_t liveliness = 0;
  bool operator==(const Sky&) const = default;

  static Sky at(int minute_of_day);
  bool is_full_day() const { return *this == Sky{}; }

  art::Rgb shown(Glow glow) const {
    return glow >> 24 <= liveliness ? art::blend(0, glow & ~kOpaque, lamps) : 0;
  }
  // A row of opaque pixels. It may have no glows.
  void light(std::span<const Pixel> by_day, const Glow* glows, Pixel* out) const;
};

}  // namespace borough::view
