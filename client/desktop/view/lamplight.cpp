#include "client/desktop/view/lamplight.hpp"

#include <algorithm>

#include "client/desktop/art/palette.hpp"
#include "client/desktop/view/light.hpp"

namespace borough::view {
namespace {

// Lamps shine downward: a height counts for so many times a distance along the ground.
constexpr float kAboveLamp = 2.5F, kBelowLamp = 0.3F;
constexpr float kHaloOverBulb = 3.2F;

// In pixels. A bulb too small to see is dimmer instead.
float halo_of(const art::Lamp& lamp, Projection projection) {
  return std::max(lamp.bulb * kHaloOverBulb * projection.scale(), 1.3F);
}

float fading(float distance_squared, float reach) {
  const float left = std::max(1 - distance_squared / (reach * reach), 0.F);
  return left * left;
}

void for_each_pixel(PixelRect area, Vec2 from, Canvas& canvas, auto&& light_at) {
  area = area.within(canvas.area);
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      const int index = canvas.index_of(x, y);
      canvas.glows[index] =
          brightened(canvas.glows[index], light_at(index, middle_of(x, y) - from));
    }
  }
}

}  // namespace

PixelRect extent_of(const art::Lamp& lamp, Projection projection) {
  const Vec2 half = Vec2{1, 0.5F} * (lamp.reach * projection.scale());
  const Vec2 head = projection.view_to_plane(lamp.at);
  const Vec2 foot = projection.view_to_plane(lifted(ground_of(lamp.at), 0));
  return PixelRect::around(head - half)
      .joined(PixelRect::around(foot + half))
      .joined(PixelRect::around(head, halo_of(lamp, projection)));
}

void shine(const art::Lamp& lamp, Projection projection, Canvas& canvas) {
  const Vec2 head = projection.view_to_plane(lamp.at);
  if (lamp.reach > 0) {
    for_each_pixel(extent_of(lamp, projection), head, canvas, [&](int index, Vec2 pixel) -> Rgb {
      const float up = height_of(canvas.levels[index]) - lamp.at.z;
      const Vec2 aside = projection.plane_to_view(pixel, up);
      const float rise = up * (up > 0 ? kAboveLamp : kBelowLamp);
      const float share = fading(dot(aside, aside) + rise * rise, lamp.reach);
      if (share == 0) return 0;
      // What shows through a sprite is road. Eyes see less contrast by lamplight than by day.
      const Pixel surface = canvas.pixels[index] >= kOpaque ? canvas.pixels[index] : art::kAsphalt;
      return art::mix(0, lit(art::blend(surface, 0xa8a8a8, 150), lamp.colour), share);
    });
  }
  if (lamp.bulb == 0) return;
  const float halo = halo_of(lamp, projection);
  const float strength = std::min(lamp.bulb * kHaloOverBulb * projection.scale() / halo, 1.F);
  const Level level = level_of(lamp.at.z + lamp.bulb);
  for_each_pixel(PixelRect::around(head, halo), head, canvas, [&](int index, Vec2 pixel) -> Rgb {
    const float share = canvas.levels[index] > level ? 0 : fading(dot(pixel, pixel), halo);
    return art::mix(0, lamp.colour, (share * share + share / 3) * strength);
  });
}

}  // namespace borough::view
