#pragma once

#include <algorithm>
#include <cmath>

#include "client/desktop/art/colour.hpp"
#include "client/desktop/view/projection.hpp"

// The sun is fixed in view space, high on the left, so that every rotation is lit alike.
namespace borough::view {

// How far a shadow falls along the ground for each tile of height.
inline constexpr Vec2 kShadowFall{0.5F, -0.4F};
inline constexpr Vec3 kToSun{-0.421F, 0.337F, 0.842F};

inline constexpr Vec3 kToViewer{0.6124F, 0.6124F, 0.5F};
inline constexpr Vec3 kScreenRight{0.7071F, -0.7071F, 0};
inline constexpr Vec3 kScreenDown{0.3536F, 0.3536F, -0.866F};

// What falls on a surface, as colours to multiply it by.
struct Light {
  art::Rgb in_shade = 0xffffff, in_sun = 0xffffff;
};

inline Light light_on(Vec3 normal) {
  const float sky = 0.7F - 0.02F * normal.z + 0.04F * (normal.y - normal.x);
  const auto channel = [sky](float tint) { return static_cast<int>(sky * tint); };
  const art::Rgb shade = channel(240) << 16 | channel(256) << 8 | channel(296);
  return {shade, art::mix(shade, 0xfffdf6, std::sqrt(std::max(dot(normal, kToSun), 0.F) * 1.9F))};
}

constexpr art::Rgb lit(art::Rgb colour, art::Rgb light) {
  const auto channel = [&](int shift) {
    return ((colour >> shift & 255) * ((light >> shift & 255) + 1) >> 8) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

// Adds light, and leaves the top byte as it is.
constexpr art::Rgb brightened(art::Rgb colour, art::Rgb light) {
  const auto channel = [&](int shift) {
    return std::min((colour >> shift & 255) + (light >> shift & 255), 255U) << shift;
  };
  return (colour & 0xff000000) | channel(16) | channel(8) | channel(0);
}

}  // namespace borough::view
