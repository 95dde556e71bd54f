#include "client/desktop/view/figure.hpp"

#include <algorithm>
#include <cmath>

namespace borough::view {
namespace {

constexpr float kSmallestArea = 0.12F;  // In pixels.
constexpr float kSolidHeight = 0.3F;

PixelRect bounds_of(const Quad& corners) {
  PixelRect bounds;
  for (const Vec2 corner : corners) bounds = bounds.joined(PixelRect::around(corner));
  return bounds;
}

float area_of(const Quad& corners) {
  return dot(right_of(corners[2] - corners[0]), corners[3] - corners[1]) / 2;
}

art::Model turned_model(art::Model model, Vec2 east) {
  const auto turn = [east](Vec3& point) {
    point = lifted(turned(ground_of(point), east), point.z);
  };
  for (art::Face& face : model.faces) std::ranges::for_each(face.corners, turn);
  for (art::Ball& ball : model.balls) turn(ball.centre);
  for (art::Lamp& lamp : model.lamps) turn(lamp.at);
  for (art::Rod& rod : model.rods) {
    turn(rod.from);
    turn(rod.to);
  }
  model.measure();
  return model;
}

Shape ball_shape(const art::Ball& ball, Projection projection) {
  const Vec2 centre = projection.view_to_plane(ball.centre);
  const float radius = ball.radius * projection.scale();
  return {.bounds = PixelRect::around(centre, radius),
          .kind = ball.leafy ? Shape::Kind::Foliage : Shape::Kind::Ball,
          .low = ball.centre.z < kSolidHeight,
          .corners = {centre},
          .radius = radius,
          .height = {0, 0, ball.centre.z},
          .material = ball.colour};
}

Shape rod_shape(const art::Rod& rod, Projection projection) {
  // A wire thinner than this would break up between the samples.
  const float thinnest = std::min(0.7F, projection.tile_width / 48);
  const Stroke stroke(projection.view_to_plane(rod.from), projection.view_to_plane(rod.to),
                      std::max(rod.width * projection.scale(), thinnest),
                      rod.from.z + rod.width / 2, rod.to.z + rod.width / 2);
  constexpr Vec3 kSunnySide{0, 0.95F, 0.31F};
  return {.bounds = bounds_of(stroke.corners),
          .low = std::max(rod.from.z, rod.to.z) < kSolidHeight,
          .corners = stroke.corners,
          .height = stroke.value,
          .normal = kSunnySide,
          .light = light_on(kSunnySide),
          .material = rod.colour};
}

}  // namespace

Shape shape_of(const art::Face& face, Projection projection) {
  const auto& [a, b, c, d] = face.corners;
  Shape shape{.low = std::max({a.z, b.z, c.z, d.z}) < kSolidHeight,
              .normal = face.normal(),
              .material = face.material};
  std::ranges::transform(face.corners, shape.corners.begin(),
                         [&](Vec3 corner) { return projection.view_to_plane(corner); });
  shape.bounds = bounds_of(shape.corners);
  if (!face.material.glows) shape.light = light_on(shape.normal);

  const auto step_on_face = [&](Vec2 pixel) {
    const Vec3 step = lifted(projection.plane_to_view(pixel), 0);
    return step - kToViewer * (dot(shape.normal, step) / dot(shape.normal, kToViewer));
  };
  const auto slope_along = [&](Vec3 axis, float at_first_corner) {
    const Vec2 rate{dot(axis, step_on_face({1, 0})), dot(axis, step_on_face({0, 1}))};
    return Slope{rate.x, rate.y, at_first_corner - dot(rate, shape.corners[0])};
  };
  const auto cells_along = [&](Vec3 axis, float size, float cell) {
    const float count = cell > 0 ? std::max(std::round(size / cell), 1.F) : 1;
    return slope_along(axis * (count / size), 0);
  };
  shape.height = slope_along({0, 0, 1}, a.z);
  if (const art::Pattern& pattern = face.material.pattern; pattern.fill.x > 0) {
    const Vec3 along = unit(b - a);
    const Vec3 across = cross(shape.normal, along);
    shape.along = cells_along(along, length(b - a), pattern.cell.x);
    // In a triangle, either of the far corners may lie on the first edge.
    const float depth = std::max(dot(across, c - a), dot(across, d - a));
    shape.across = cells_along(across, depth, pattern.cell.y);
  }
  return shape;
}

Figure::Figure(const art::Model& model, Projection projection, Vec2 east) {
  const art::Model placed = turned_model(model, east);
  const auto keep = [this](const Shape& shape) {
    if (area_of(shape.corners) >= kSmallestArea) shapes.push_back(shape);
  };
  for (const art::Face& face : placed.faces)
    if (dot(face.normal(), kToViewer) > 0.01F) keep(shape_of(face, projection));
  for (const art::Rod& rod : placed.rods) keep(rod_shape(rod, projection));
  for (const art::Ball& ball : placed.balls)
    if (ball.radius * projection.scale() > 0.4F) shapes.push_back(ball_shape(ball, projection));
  shapes.shrink_to_fit();
  lamps = placed.lamps;
  shadows = Shadows(placed, shadow_density(projection));
}

PixelRect extent_of(float reach, float height, Projection projection) {
  const float soft_edge = 4 / static_cast<float>(shadow_density(projection));
  const Vec2 half = Vec2{1, 0.5F} * ((reach + soft_edge) * projection.tile_width);
  const Vec2 top = projection.view_to_plane({0, 0, height});
  const Vec2 shadow = projection.view_to_plane(lifted(kShadowFall * height, 0));
  return PixelRect::around(top - half, 1).joined(PixelRect::around(shadow + half, 1));
}

}  // namespace borough::view
