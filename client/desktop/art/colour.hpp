#pragma once

#include <algorithm>
#include <cstdint>

namespace borough::art {

// 0xRRGGBB.
using Rgb = std::uint32_t;

// The share is of 256. It blends all four bytes, so it also serves premultiplied pixels.
constexpr Rgb blend(Rgb from, Rgb to, std::uint32_t share) {
  constexpr Rgb kEven = 0x00ff00ff;
  const Rgb even = ((from & kEven) * (256 - share) + (to & kEven) * share) >> 8;
  const Rgb odd = ((from >> 8) & kEven) * (256 - share) + ((to >> 8) & kEven) * share;
  return (even & kEven) | (odd & ~kEven);
}

// The share is from 0 to 1.
constexpr Rgb mix(Rgb from, Rgb to, float share) {
  return blend(from, to, static_cast<int>(std::clamp(share, 0.F, 1.F) * 256));
}
constexpr Rgb darker(Rgb colour, float share) { return mix(colour, 0x10141c, share); }
constexpr Rgb lighter(Rgb colour, float share) { return mix(colour, 0xffffff, share); }

// From 0 to 255.
constexpr std::uint32_t grey_of(Rgb colour) {
  return (((colour >> 16) & 255) * 77 + ((colour >> 8) & 255) * 150 + (colour & 255) * 29) >> 8;
}

}  // namespace borough::art
