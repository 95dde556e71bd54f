#include "client/desktop/view/shadows.hpp"

#include <algorithm>

#include "client/desktop/view/spans.hpp"

namespace borough::view {
namespace {

constexpr float kLowestCaster = 0.035F;

}  // namespace

Shadows::Shadows(const art::Model& model, int density) : density_(static_cast<float>(density)) {
  if (model.height < kLowestCaster) return;
  const float radius = model.reach * density_ + 1;
  clear(PixelRect::around({}, radius)
            .joined(PixelRect::around(texel_of({0, 0, model.height}), radius)));

  Spans spans;
  const auto place = [this](Vec3 point) { return texel_of(point) - area_.corner(); };
  const auto cast = [&](Slope height) {
    spans.for_each(
        area_.width(), [](int) { return 0.5F; },
        [&](int y, int first, int end) {
          Level* row = ceilings_.data() + static_cast<std::ptrdiff_t>(y) * area_.width();
          for (int x = first; x < end; ++x) {
            const float z = std::clamp(height.at(middle_of(x, y)), 0.F, model.height);
            row[x] = std::max(row[x], level_of(z));
          }
        });
  };

  for (const art::Face& face : model.faces) {
    const auto& [a, b, c, d] = face.corners;
    const Vec3 normal = face.normal();
    if (dot(normal, kToSun) < 0.02F || std::max({a.z, b.z, c.z, d.z}) < kLowestCaster) continue;
    spans.trace({place(a), place(b), place(c), place(d)}, area_.height());
    const Vec2 rate = ground_of(normal) * (-kToSun.z / dot(normal, kToSun) / density_);
    cast({rate.x, rate.y, a.z - dot(rate, place(a))});
  }
  for (const art::Ball& ball : model.balls) {
    spans.trace(place(ball.centre), Vec2{1, 1} * (ball.radius * density_), area_.height());
    cast({0, 0, ball.centre.z});
  }
  for (const art::Rod& rod : model.rods) {
    const float width = rod.width * density_;
    if (width < 0.6F) continue;
    const Stroke stroke(place(rod.from), place(rod.to), std::max(width, 1.F), rod.from.z, rod.to.z);
    spans.trace(stroke.corners, area_.height());
    cast(stroke.value);
  }
}

void Shadows::cover(Projection projection, PixelRect area, float height) {
  density_ = static_cast<float>(shadow_density(projection));
  PixelRect texels;
  for (const Vec2 corner : area.corners())
    for (const float z : {0.F, height})
      texels = texels.joined(
          PixelRect::around(texel_of(lifted(projection.plane_to_view(corner, z), z)), 5));
  clear(texels);
}

void Shadows::add(const Shadows& other, Vec2 origin) {
  const PixelRect placed =
      other.area_.moved(floor_of(origin.x * density_), floor_of(origin.y * density_));
  const PixelRect part = placed.within(area_);
  if (part.empty()) return;
  const int width = part.width();
  for (int y = part.top; y < part.bottom; ++y) {
    const Level* from = &other.ceilings_[placed.index_of(part.left, y)];
    Level* to = &ceilings_[area_.index_of(part.left, y)];
    for (int x = 0; x < width; ++x) to[x] = std::max(to[x], from[x]);
  }
}

void Shadows::clear(PixelRect area) {
  area_ = area;
  ceilings_.assign(static_cast<std::size_t>(area.width()) * area.height(), 0);
}

}  // namespace borough::view
