#include "client/desktop/view/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "client/desktop/art/dice.hpp"
#include "client/desktop/view/lamplight.hpp"
#include "client/desktop/view/land.hpp"

namespace borough::view {
namespace {

// A pixel has four rows with a sample each. These places smooth upright edges and the map's two
// diagonals equally well.
constexpr int kRows = 4;
constexpr std::array<float, kRows> kSampleInsets{0.125F, 0.875F, 0.625F, 0.375F};
constexpr int kIndexMask = 0xffff;
constexpr float kSampleUnitsPerTile = kLevelsPerTile * (kIndexMask + 1);

float inset_of(int row) { return kSampleInsets[row % kRows]; }
Vec2 sample_at(int x, int row) {
  return {static_cast<float>(x) + inset_of(row), (static_cast<float>(row) + 0.5F) / kRows};
}
Vec2 in_rows(Vec2 pixels) { return {pixels.x, pixels.y * kRows}; }

int sample_of(float height, int index) {
  const float units = height * kSampleUnitsPerTile + kGroundLevel * (kIndexMask + 1);
  return (static_cast<int>(std::clamp(units, 0.F, 2e9F)) & ~kIndexMask) | index;
}
Level level_in(int sample) { return static_cast<Level>(sample >> 16); }

// The share of a pixel that a row of stripes covers, exactly, so that patterns never shimmer.
float stripe_cover(float place, const Slope& rate, float fill) {
  if (fill >= 1) return 1;
  const float width = std::max({std::abs(rate.per_x), std::abs(rate.per_y), 0.002F});
  const auto covered_until = [fill](float end) {
    const auto whole = static_cast<float>(floor_of(end));
    return whole * fill + std::min(end - whole, fill);
  };
  const float start = place - (1 - fill + width) / 2;
  return (covered_until(start + width) - covered_until(start)) / width;
}

float pattern_cover(const Shape& shape, Vec2 place) {
  const Vec2 fill = shape.material.pattern.fill;
  return stripe_cover(place.x, shape.along, fill.x) * stripe_cover(place.y, shape.across, fill.y);
}

Glow glow_from(const Shape& shape, Vec2 pixel, int lights) {
  const art::Material& material = shape.material;
  if (material.pattern.fill.x == 0) return material.night;
  const Vec2 place{shape.along.at(pixel), shape.across.at(pixel)};
  const float cover = pattern_cover(shape, place);
  if (cover < 0.004F) return 0;
  if (!material.rooms) return art::mix(0, material.night, cover);

  const int wall = floor_of(shape.normal.x * 8) + floor_of(shape.height.base * 2) * 32;
  const std::uint32_t room = art::scatter(floor_of(place.x), floor_of(place.y), lights + wall);
  // Some rooms are never lit, and a few only by a screen.
  const std::uint32_t liveliness = (room & 255) * 3 / 2;
  if (liveliness > kLiveliest) return 0;
  const Rgb tone =
      (room >> 8 & 15) == 0 ? 0x90b8d0 : art::blend(material.night, 0xffe090, room >> 12 & 63);
  return art::mix(0, tone, cover * (0.6F + 0.4F * art::share_of(room >> 16))) | liveliness << 24;
}

Rgb patterned(const Shape& shape, Vec2 pixel) {
  const art::Pattern& pattern = shape.material.pattern;
  if (pattern.fill.x == 0) return shape.material.colour;
  const Vec2 place{shape.along.at(pixel), shape.across.at(pixel)};
  const float cover = pattern_cover(shape, place);
  if (cover < 0.004F) return shape.material.colour;

  Rgb colour = pattern.colour;
  const int row = floor_of(place.y);
  if (pattern.other != 0) {
    const std::uint32_t chance = art::scatter(floor_of(place.x), row, shape.bounds.left) & 255;
    colour = art::blend(colour, pattern.other, chance * chance >> 8);
  }
  if (pattern.sunk) {
    const float up = (place.y - static_cast<float>(row) - 0.5F) / pattern.fill.y;
    colour = art::darker(colour, std::clamp(up * 2.2F - 0.4F, 0.F, 0.4F));
    // A sill, once there are pixels enough for one.
    const float pixel_height = std::abs(shape.across.per_y) / pattern.fill.y;
    if (pixel_height < 0.2F)
      colour = art::mix(colour, 0xf4f2ec, (-0.38F - up) / pixel_height + 0.5F);
  }
  return art::mix(shape.material.colour, colour, cover + 0.002F);
}

inline Vec3 normal_on_ball(Vec2 from_centre) {
  const float bulge = std::sqrt(std::max(1 - dot(from_centre, from_centre), 0.F));
  return kScreenRight * from_centre.x + kScreenDown * from_centre.y + kToViewer * bulge;
}

Rgb leaf_colour(Rgb colour, Vec3 normal, Vec2 place) {
  const float dapple = static_cast<float>(noise_at(place)) / 255 - 0.5F;
  const float sunny = dot(normal, kToSun) + dapple * 0.8F;
  return sunny > 0.45F ? art::mix(colour, 0xeaf59a, (sunny - 0.45F) * 0.42F)
                       : art::darker(colour, (0.45F - sunny) * 0.2F);
}

}  // namespace

void Raster::begin(Projection projection, PixelRect area, float height) {
  projection_ = projection;
  area_ = area;
  samples_.assign(static_cast<std::size_t>(area.width()) * area.height() * kRows, 0);
  placed_.assign(1, {});
  lamps_.clear();
  shadows_.cover(projection, area, height);
}

void Raster::add(const Shape& shape, Vec2 origin) { draw(shape, offset_of(origin), false); }

void Raster::add(const Figure& figure, Vec2 origin, bool see_through) {
  const Vec2 offset = offset_of(origin);
  const PixelRect shown = PixelRect{-1, -1, area_.width(), area_.height()}.moved(
      -floor_of(offset.x), -floor_of(offset.y));
  last_figure_ = placed_.size();
  for (const Shape& shape : figure.shapes)
    if (shape.bounds.meets(shown)) draw(shape, offset, see_through && !shape.low);
  if (!see_through) shadows_.add(figure.shadows, origin);
}

void Raster::light_up(const Figure& figure, Vec2 origin) {
  const auto lights = static_cast<int>(art::scatter(floor_of(origin.x), floor_of(origin.y)) >> 8);
  for (Placed& each : std::span(placed_).subspan(last_figure_))
    if (each.shape->material.night != 0) each.lights = lights + 1;
  for (art::Lamp lamp : figure.lamps) {
    lamp.at = lamp.at + lifted(origin, 0);
    if (extent_of(lamp, projection_).meets(area_)) lamps_.push_back(lamp);
  }
}

// Far out on a large map a float is too coarse to make neighbouring tiles meet.
Vec2 Raster::offset_of(Vec2 origin) const {
  const double half = projection_.tile_width / 2.0;
  return {static_cast<float>((origin.x - origin.y) * half - area_.left),
          static_cast<float>((origin.x + origin.y) * half / 2 - area_.top)};
}

void Raster::draw(const Shape& shape, Vec2 offset, bool see_through) {
  if (placed_.size() > kIndexMask) return;
  placed_.push_back({&shape, offset});
  if (shape.radius > 0)
    draw_ball(shape, offset, see_through);
  else
    draw_flat(shape, offset, see_through);
}

// What is see-through takes only one sample of each pixel.
void Raster::fill(bool see_through, auto&& fill_span) {
  const int width = area_.width();
  spans_.for_each(width, inset_of, [&](int row, int first, int end) {
    if (see_through && row % kRows != 0) return;
    fill_span(samples_.data() + static_cast<std::ptrdiff_t>(row) * width, row, first, end);
  });
}

void Raster::draw_flat(const Shape& shape, Vec2 offset, bool see_through) {
  Quad corners = shape.corners;
  for (Vec2& corner : corners) corner = in_rows(corner + offset);
  spans_.trace(corners, area_.height() * kRows);

  const int index = static_cast<int>(placed_.size()) - 1;
  const Slope height = shape.height;
  const auto step = static_cast<std::uint32_t>(
      static_cast<int>(std::clamp(height.per_x * kSampleUnitsPerTile, -1e9F, 1e9F)));
  fill(see_through, [&](Sample* samples, int row, int first, int end) {
    auto units =
        static_cast<std::uint32_t>(sample_of(height.at(sample_at(first, row) - offset), 0));
    for (int x = first; x < end; ++x, units += step)
      samples[x] = std::max(samples[x], (static_cast<int>(units) & ~kIndexMask) | index);
  });
}

void Raster::draw_ball(const Shape& shape, Vec2 offset, bool see_through) {
  const Vec2 centre = shape.corners[0] + offset;
  spans_.trace(in_rows(centre), in_rows({shape.radius, shape.radius}), area_.height() * kRows);

  const int index = static_cast<int>(placed_.size()) - 1;
  const float per_pixel = 1 / shape.radius;
  const float size = shape.radius / projection_.scale();
  const float middle = shape.height.base;
  fill(see_through, [&](Sample* samples, int row, int first, int end) {
    const Vec2 start = (sample_at(0, row) - centre) * per_pixel;
    for (int x = first; x < end; ++x) {
      const float up = normal_on_ball({start.x + static_cast<float>(x) * per_pixel, start.y}).z;
      samples[x] = std::max(samples[x], sample_of(middle + up * size, index));
    }
  });
}

Pixel Raster::shade_empty(Vec2 pixel) const {
  if (!ground_shadows_) return background_;
  const Vec3 point = lifted(projection_.plane_to_view(pixel + area_.corner()), 0);
  return art::blend(0x58040a1c, 0, shadows_.sun_at(point, {0, 0, 1}));
}

// Passing vectors to its helpers would cost more than their work.
[[gnu::flatten]] Pixel Raster::shade(Sample sample, Vec2 pixel) const {
  const auto& [shape, offset, lights] = placed_[sample & kIndexMask];
  if (shape == nullptr) return shade_empty(pixel);
  const float height = height_of(level_in(sample));
  const Vec2 view = projection_.plane_to_view(pixel + area_.corner(), height);

  Vec3 normal = shape->normal;
  Light light = shape->light;
  Rgb colour = shape->material.colour;
  switch (shape->kind) {
    case Shape::Kind::Flat:
      colour = patterned(*shape, pixel - offset);
      // Less of the sky reaches the foot of a wall.
      if (normal.z < 0.1F && height < 0.6F) colour = art::darker(colour, 0.15F - height / 4);
      break;
    case Shape::Kind::Ball:
    case Shape::Kind::Foliage:
      normal = normal_on_ball((pixel - offset - shape->corners[0]) * (1 / shape->radius));
      light = light_on(normal);
      if (shape->kind == Shape::Kind::Foliage)
        colour = leaf_colour(colour, normal, (pixel - offset) * (30 / projection_.tile_width));
      break;
    case Shape::Kind::Land:
      colour = land_colour(scene_->soils, projection_.from_view(view), projection_.tile_width);
      break;
    case Shape::Kind::Cliff:
      return lit(cliff_colour(scene_->soils, projection_.from_view(view), -height), light.in_sun) |
             kOpaque;
  }
  if (light.in_sun != light.in_shade)
    light.in_shade =
        art::blend(light.in_shade, light.in_sun, shadows_.sun_at(lifted(view, height), normal));
  const Pixel shaded = lit(colour, light.in_shade) | kOpaque;
  if (scene_ == nullptr || !scene_->tint) return shaded;
  return scene_->tint->over(shaded, projection_.from_view(view), height);
}

Glow Raster::glow_of(Sample sample, Vec2 pixel) const {
  const auto& [shape, offset, lights] = placed_[sample & kIndexMask];
  return lights == 0 ? 0 : glow_from(*shape, pixel - offset, lights);
}

void Raster::add_glows(Canvas& canvas) const {
  const Tint* tint = scene_ != nullptr && scene_->has_nights ? scene_->tint.get() : nullptr;
  if (lamps_.empty() && tint == nullptr &&
      std::ranges::all_of(placed_, [](const Placed& each) { return each.lights == 0; }))
    return;
  canvas.glows.resize(canvas.pixels.size());
  const int width = area_.width();
  for (int index = 0; index < std::ssize(canvas.glows); ++index) {
    const int x = index % width;
    const int y = index / width;
    // Two of the four samples are smooth enough in the dark. What is see-through has neither.
    const Sample a = samples_[(y * kRows + 1) * width + x];
    const Sample b = samples_[(y * kRows + 3) * width + x];
    const Glow of_a = glow_of(a, middle_of(x, y));
    const Glow of_b = ((a ^ b) & kIndexMask) == 0 ? of_a : glow_of(b, middle_of(x, y));
    canvas.glows[index] =
        (art::blend(of_a, of_b, 128) & ~kOpaque) | (std::max(of_a, of_b) & kOpaque);
  }
  for (const art::Lamp& lamp : lamps_) shine(lamp, projection_, canvas);
  if (tint != nullptr) tint->light_roads(canvas, projection_);
}

Canvas Raster::finish(const Scene* scene, Pixel background, bool ground_shadows) {
  scene_ = scene;
  background_ = background;
  ground_shadows_ = ground_shadows;
  Canvas canvas;
  canvas.cover(area_);
  const int width = area_.width();
  const auto same = [](Sample a, Sample b) { return ((a ^ b) & kIndexMask) == 0; };
  const auto level = [&](Sample sample) {
    return sample == 0 && ground_shadows ? level_of(0) : level_in(sample);
  };
  for (int y = 0; y < area_.height(); ++y) {
    for (int x = 0; x < width; ++x) {
      const int first = y * kRows * width + x;
      const Sample a = samples_[first];
      const Sample b = samples_[first + width];
      const Sample c = samples_[first + 2 * width];
      const Sample d = samples_[first + 3 * width];
      const Vec2 pixel = middle_of(x, y);
      const Pixel of_c = shade(c, pixel);
      const Pixel of_b = same(b, c) ? of_c : shade(b, pixel);
      const auto either = [&](Sample sample) {
        if (same(sample, c)) return of_c;
        return same(sample, b) ? of_b : shade(sample, pixel);
      };
      const Pixel of_a = either(a);
      const Pixel of_d = same(d, a) ? of_a : either(d);
      canvas.pixels[y * width + x] =
          art::blend(art::blend(of_a, of_b, 128), art::blend(of_c, of_d, 128), 128);
      // An edge errs towards showing a moving thing, be it the sprite or what it is stamped on.
      canvas.levels[y * width + x] =
          level(scene == nullptr ? std::max({a, b, c, d}) : std::min({a, b, c, d}));
    }
  }
  add_glows(canvas);
  return canvas;
}

}  // namespace borough::view
