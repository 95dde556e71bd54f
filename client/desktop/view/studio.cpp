#include "client/desktop/view/studio.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "client/desktop/view/lamplight.hpp"
#include "client/desktop/view/land.hpp"

namespace borough::view {
namespace {

// Past this many, at up to 200 KB each, they are all made anew.
constexpr std::size_t kMostCloseFigures = 400;
constexpr float kCloseTileWidth = 64;

// The top of the map and the two sides that face the viewer.
std::vector<Shape> slab_of(Size map, Projection projection) {
  if (map.area() == 0) return {};
  const Vec2 extent = projection.to_view(vec_at(map.width, map.height));
  const Vec3 back{std::min(extent.x, 0.F), std::min(extent.y, 0.F), 0};
  const Vec3 front{std::max(extent.x, 0.F), std::max(extent.y, 0.F), 0};
  const Vec3 right{front.x, back.y, 0};
  const Vec3 left{back.x, front.y, 0};
  const Vec3 down{0, 0, -kSlabDepth};
  std::vector slab{shape_of({{back, right, front, left}}, projection),
                   shape_of({{right + down, front + down, front, right}}, projection),
                   shape_of({{front + down, left + down, left, front}}, projection)};
  slab[0].kind = Shape::Kind::Land;
  slab[1].kind = slab[2].kind = Shape::Kind::Cliff;
  return slab;
}

// Drops the blank margins, which would be read each time it is stamped.
Canvas trimmed(const Canvas& sprite) {
  const auto shows = [&](int index) {
    return sprite.pixels[index] != 0 || (!sprite.glows.empty() && sprite.glows[index] != 0);
  };
  PixelRect used;
  for (int y = sprite.area.top; y < sprite.area.bottom; ++y)
    for (int x = sprite.area.left; x < sprite.area.right; ++x)
      if (shows(sprite.index_of(x, y))) used = used.joined({x, y, x + 1, y + 1});
  Canvas result;
  result.cover(used);
  result.copy(sprite, used);
  for (int y = used.top; y < used.bottom && !sprite.glows.empty(); ++y)
    std::copy_n(sprite.glows_at(sprite.index_of(used.left, y)), used.width(),
                std::back_inserter(result.glows));
  return result;
}

}  // namespace

PixelRect extent_at(const art::Model& model, Vec2 origin, Projection projection,
                    bool with_lamplight) {
  const Vec2 at = projection.to_plane(lifted(origin, 0));
  return extent_of(with_lamplight ? model.lit_reach : model.reach, model.height, projection)
      .moved(floor_of(at.x), floor_of(at.y));
}

PixelRect within_reach_of(PixelRect area, Projection projection) {
  // The origin of the largest buildings is a tile and a half from their centre tile.
  const PixelRect most = extent_of(art::kMaxModelReach + 1.5F, art::kMaxModelHeight, projection);
  return {area.left - most.right, area.top - most.bottom, area.right - most.left,
          area.bottom - most.top};
}

Canvas Studio::draw(const Scene& scene, Projection projection, PixelRect area, Pixel background) {
  if (projection != projection_ ||
      (projection.tile_width > kCloseTileWidth && figures_.size() > kMostCloseFigures))
    figures_.clear();
  projection_ = projection;

  struct Standing {
    const Figure* figure;
    Vec2 origin;
    bool see_through, shines;
  };
  std::vector<Standing> standing;
  float height = 0;
  for_each_tile_in(within_reach_of(area, projection), projection, scene.size(), [&](TilePos pos) {
    const art::Look look = scene.look_at(pos);
    if (look.subject == art::Subject::Nothing) return;
    const art::Model& model = gallery_.model_of(look);
    const Vec2 origin = origin_of(look, pos);
    if (!extent_at(model, origin, projection, scene.has_nights).meets(area)) return;
    height = std::max(height, model.height);
    standing.push_back({&figure_of(look, model), projection.to_view(origin),
                        std::ranges::find(scene.see_through, pos) != scene.see_through.end(),
                        scene.has_nights && scene.blacked_out[{pos.x, pos.y}] == 0});
  });

  const std::vector<Shape> slab = slab_of(scene.size(), projection);
  raster_.begin(projection, area, height);
  for (const Shape& shape : slab) raster_.add(shape, {});
  for (const Standing& each : standing) {
    raster_.add(*each.figure, each.origin, each.see_through);
    if (each.shines) raster_.light_up(*each.figure, each.origin);
  }
  return raster_.finish(&scene, background);
}

const Figure& Studio::figure_of(art::Look look, const art::Model& model) {
  return figures_.try_emplace(look.key(), model, projection_, east_of(look, projection_))
      .first->second;
}

Canvas draw_sprite(const art::Model& model, float tile_width, Vec2 east, bool ground_shadow) {
  const Projection projection{tile_width};
  const Figure figure(model, projection, east);
  PixelRect area{0, 0, 1, 1};
  for (const Shape& shape : figure.shapes) area = area.joined(shape.bounds);
  if (ground_shadow) {
    const Vec2 fall = projection.view_to_plane(lifted(kShadowFall * model.height, 0));
    area = area.joined(area.moved(ceiling_of(fall.x), ceiling_of(fall.y))).grown(2);
  }
  for (const art::Lamp& lamp : figure.lamps) area = area.joined(extent_of(lamp, projection));
  Raster raster;
  raster.begin(projection, area, model.height);
  raster.add(figure, {});
  raster.light_up(figure, {});
  return trimmed(raster.finish(nullptr, 0, ground_shadow));
}

}  // namespace borough::view
