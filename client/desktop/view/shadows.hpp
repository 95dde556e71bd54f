#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "client/desktop/art/model.hpp"
#include "client/desktop/view/canvas.hpp"
#include "client/desktop/view/light.hpp"

namespace borough::view {

// Texels for each tile. It is even, so that the middle of a tile is on a whole texel.
constexpr int shadow_density(Projection projection) {
  return 2 * std::clamp(static_cast<int>(projection.tile_width / 5), 1, 20);
}

// For each ray of sunlight, by where it would meet the ground: the height at which it is stopped.
class Shadows {
 public:
  Shadows() = default;
  // Those of a model that is already in view space.
  Shadows(const art::Model& model, int density);

  // Makes it blank, and wide enough for all that an area shows up to a height.
  void cover(Projection projection, PixelRect area, float height);
  void add(const Shadows& other, Vec2 origin);

  // How much of the sun reaches a point in view space, of 256.
  std::uint32_t sun_at(Vec3 point, Vec3 normal) const {
    // Stepping off the surface keeps it from shading itself.
    point = point + normal * (normal.z > 0.99F ? 0.02F : 2 / density_);
    const Vec2 texel = texel_of(point);
    const int x = floor_of(texel.x) - area_.left;
    const int y = floor_of(texel.y) - area_.top;
    const int width = area_.width();
    if (x < 1 || y < 1 || x >= width - 1 || y >= area_.height() - 1) return 256;

    const Level level = level_of(point.z);
    const Level* row = &ceilings_[(y - 1) * width + x - 1];
    const std::array rows{row, row + width, row + width + width};
    int sunny = 0;
    for (const Level* each : rows)
      for (int i = 0; i < 3; ++i) sunny += static_cast<int>(each[i] <= level);
    if (sunny == 0) return 0;
    if (sunny == 9) return 256;

    const auto across = art::spline_weights(texel.x - static_cast<float>(x + area_.left));
    const auto down = art::spline_weights(texel.y - static_cast<float>(y + area_.top));
    float sun = 0;
    for (int j = 0; j < 3; ++j)
      for (int i = 0; i < 3; ++i)
        sun += across[i] * down[j] * static_cast<float>(rows[j][i] <= level);
    return static_cast<int>(sun * 256);
  }

 private:
  Vec2 texel_of(Vec3 point) const { return (ground_of(point) + kShadowFall * point.z) * density_; }
  void clear(PixelRect area);

  float density_ = 1;
  PixelRect area_;
  std::vector<Level> ceilings_;
};

}  // namespace borough::view
