#include "client/desktop/view/canvas.hpp"

#include <algorithm>
#include <span>

#include "client/desktop/view/light.hpp"

namespace borough::view {

void Canvas::cover(PixelRect new_area) {
  area = new_area;
  pixels.resize(static_cast<std::size_t>(area.width()) * area.height());
  levels.resize(pixels.size());
}

void Canvas::copy(const Canvas& from, PixelRect part) {
  for (int y = part.top; y < part.bottom; ++y) {
    const int source = from.index_of(part.left, y);
    sky.light(std::span(from.pixels).subspan(source, part.width()), from.glows_at(source),
              &pixels[index_of(part.left, y)]);
    std::copy_n(&from.levels[source], part.width(), &levels[index_of(part.left, y)]);
  }
}

void Canvas::stamp(const Canvas& sprite, Vec2 at, float height, float opacity) {
  const int dx = floor_of(at.x + 0.5F);
  const int dy = floor_of(at.y + 0.5F);
  const PixelRect part = sprite.area.moved(dx, dy).within(area);
  if (part.empty()) return;
  const int lift = level_of(height) - level_of(0);
  const auto share = static_cast<int>(opacity * 256);
  // Most of what moves is in the lit streets.
  const Rgb light = art::blend(sky.daylight, 0xffe8c8, sky.lamps / 4);
  for (int y = part.top; y < part.bottom; ++y) {
    const Glow* glow =
        sky.lamps == 0 ? nullptr : sprite.glows_at(sprite.index_of(part.left - dx, y - dy));
    const Pixel* from = &sprite.pixels[sprite.index_of(part.left - dx, y - dy)];
    const Level* from_level = &sprite.levels[sprite.index_of(part.left - dx, y - dy)];
    Pixel* to = &pixels[index_of(part.left, y)];
    Level* to_level = &levels[index_of(part.left, y)];
    for (int x = 0; x < part.width(); ++x) {
      const int level = from_level[x] + lift;
      if (level < to_level[x]) continue;
      if (from[x] != 0) {
        const Pixel pixel = art::blend(0, from[x], share);
        const Pixel alpha = pixel >> 24;
        to[x] = (lit(pixel, light) + art::blend(to[x], 0, alpha + (alpha >> 7))) | kOpaque;
        if (alpha == 255) to_level[x] = static_cast<Level>(level);
      }
      if (glow != nullptr && glow[x] != 0)
        to[x] = brightened(to[x], art::blend(0, sky.shown(glow[x]), share));
    }
  }
}

void Canvas::puff(Vec2 at, Vec2 radii, float height, Rgb colour, float opacity) {
  const PixelRect part =
      PixelRect::around(at - radii).joined(PixelRect::around(at + radii)).within(area);
  if (part.empty()) return;
  const Level level = level_of(height);
  const int width = part.width();
  const float step = 1 / radii.x;
  const float first = (static_cast<float>(part.left) + 0.5F - at.x) * step;
  for (int y = part.top; y < part.bottom; ++y) {
    const float down = (static_cast<float>(y) + 0.5F - at.y) / radii.y;
    Pixel* to = &pixels[index_of(part.left, y)];
    const Level* to_level = &levels[index_of(part.left, y)];
    for (int x = 0; x < width; ++x) {
      const float across = first + static_cast<float>(x) * step;
      const float inside = std::clamp((1 - across * across - down * down) * 1.8F, 0.F, 1.F);
      const auto share = static_cast<int>(inside * opacity * 256);
      to[x] = art::blend(to[x], colour | kOpaque, level >= to_level[x] ? share : 0);
    }
  }
}

}  // namespace borough::view
