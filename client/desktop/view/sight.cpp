#include "client/desktop/view/sight.hpp"

#include <QPolygonF>
#include <algorithm>
#include <cmath>
#include <limits>

#include "client/desktop/view/studio.hpp"

namespace borough::view {
namespace {

constexpr float kLeastSeeThroughHeight = 1.1F;

// The pixel is counted from the model's origin. Rods are too thin to aim at.
bool model_covers(const art::Model& model, Vec2 east, Projection projection, Vec2 pixel) {
  const auto on_plane = [&](Vec3 point) {
    return projection.view_to_plane(lifted(turned(ground_of(point), east), point.z));
  };
  const auto face_covers = [&](const art::Face& face) {
    QPolygonF outline;
    for (const Vec3 corner : face.corners) {
      const Vec2 at = on_plane(corner);
      outline << QPointF(at.x, at.y);
    }
    return outline.containsPoint({pixel.x, pixel.y}, Qt::OddEvenFill);
  };
  const auto ball_covers = [&](const art::Ball& ball) {
    const Vec2 away = on_plane(ball.centre) - pixel;
    return std::hypot(away.x, away.y) < ball.radius * projection.scale();
  };
  return std::ranges::any_of(model.faces, face_covers) ||
         std::ranges::any_of(model.balls, ball_covers);
}

}  // namespace

std::optional<TilePos> building_at(Vec2 pixel, const Scene& scene, Projection projection,
                                   art::Gallery& gallery) {
  const PixelRect area = PixelRect::around(pixel);
  std::optional<TilePos> nearest;
  float lowest = std::numeric_limits<float>::lowest();
  for_each_tile_in(within_reach_of(area, projection), projection, scene.size(), [&](TilePos pos) {
    const art::Look look = scene.look_at(pos);
    if (look.subject < art::Subject::House) return;
    const art::Model& model = gallery.model_of(look);
    const Vec2 origin = origin_of(look, pos);
    // Of two square plots in one line of sight, the nearer has its middle lower on the plane.
    const Vec2 foot = projection.to_plane(lifted(origin, 0));
    if (foot.y <= lowest || !extent_at(model, origin, projection, false).meets(area) ||
        !model_covers(model, east_of(look, projection), projection, pixel - foot))
      return;
    nearest = pos;
    lowest = foot.y;
  });
  return nearest;
}

std::vector<TilePos> buildings_hiding(TilePos cursor, const Scene& scene, Projection projection,
                                      art::Gallery& gallery) {
  const Vec2 target = projection.to_view(middle_of(cursor.x, cursor.y));
  const PixelRect area = PixelRect::around(projection.view_to_plane(lifted(target, 0)));
  std::vector<TilePos> hiding;
  for_each_tile_in(within_reach_of(area, projection), projection, scene.size(), [&](TilePos pos) {
    const art::Look look = scene.look_at(pos);
    if (look.subject < art::Subject::Wing) return;
    const art::Model& model = gallery.model_of(look);
    const Vec2 away = projection.to_view(origin_of(look, pos)) - target;
    // It leaves the building under the cursor solid: that is the one being pointed at.
    if (model.height < kLeastSeeThroughHeight || std::max(away.x, away.y) < model.reach) return;
    const Vec2 foot = projection.view_to_plane(lifted(away, 0));
    const float half_width = model.reach * projection.tile_width;
    if (std::abs(foot.x) < half_width && foot.y < model.height * projection.rise() + half_width / 3)
      hiding.push_back(pos);
  });
  return hiding;
}

}  // namespace borough::view
