#include "client/desktop/view/pictures.hpp"

#include <QPainter>
#include <algorithm>

#include "client/desktop/art/lanes.hpp"
#include "client/desktop/view/canvas_image.hpp"
#include "client/desktop/view/chunk_worker.hpp"
#include "client/desktop/view/flat_colours.hpp"
#include "client/desktop/view/land.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

// Narrower tiles would lose whole buildings between the samples, so such a picture is drawn
// larger and then shrunk.
constexpr float kNarrowestTile = 4;

QImage tile_image(const TileMap& map, auto&& colour_at) {
  QImage image(map.size().width, map.size().height, QImage::Format_RGB32);
  whole(map.size()).for_each([&](TilePos pos) { image.setPixel(pos.x, pos.y, colour_at(pos)); });
  return image;
}

Scene scene_of(const TileMap& map, const StreetLayer& streets) {
  Scene scene(map);
  whole(map.size()).for_each([&](TilePos pos) {
    if (traits(map.at(pos).id).road != 0)
      scene.looks[{pos.x, pos.y}] = art::look_of(map, streets, pos);
  });
  return scene;
}

QImage picture_of(const Scene& scene, Projection projection, PixelRect area, Pixel background) {
  QImage picture(area.width(), area.height(), QImage::Format_ARGB32_Premultiplied);
  QPainter painter(&picture);
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  Studio studio;
  for_each_chunk_in(area, [&](ChunkPos pos) {
    const Canvas chunk = studio.draw(scene, projection, pos.area(), background);
    painter.drawImage(chunk.area.left - area.left, chunk.area.top - area.top, image_of(chunk));
  });
  painter.end();
  return picture;
}

art::Look sample_street(Street street) {
  const Sides ways = street.control == Control::None ? kNorthSouth : kNorthSouth | kEastWest;
  const RoadClass road = street.road;
  return art::StreetPiece{
      {.ways = ways, .arms = {road, road, road, road}, .control = street.control}, street.halt}
      .look();
}

// Thin, dark lines would be lost on a dark button.
art::Model made_bold(art::Model model) {
  for (art::Rod& rod : model.rods) {
    rod.width *= 2.4F;
    rod.colour = art::lighter(rod.colour, 0.5F);
  }
  return model;
}

art::Model sample_of(const ToolSpec& tool) {
  using art::Look;
  using art::Subject;
  art::Gallery gallery;
  switch (tool.action) {
    case ToolAction::Bulldoze: return gallery.model_of(Look::of(Subject::Bulldozer));
    case ToolAction::Road:
      if (tool.street == 0) return gallery.model_of(Look::of(Subject::Ways, kNorthSouth, 0, 1));
      [[fallthrough]];
    case ToolAction::Control:
    case ToolAction::Halt: return gallery.model_of(sample_street(Street::from(tool.street)));
    case ToolAction::Rail: return gallery.model_of(Look::of(Subject::Ways, kNorthSouth << 4));
    case ToolAction::Wire: return made_bold(gallery.model_of(Look::of(Subject::Wires, kEastWest)));
    case ToolAction::Park:
      return gallery.model_of(tool.building == tiles::kForest ? Look::of(Subject::Forest, 3)
                                                              : Look::of(Subject::Park));
    case ToolAction::Mast: return gallery.model_of(Look::of(Subject::Mast));
    case ToolAction::Building: break;
  }
  if (!is_known(tool.building)) return {};
  const TileTraits& building = traits(tool.building);
  if (building.side == 1)
    return gallery.model_of(
        Look::of(Subject::TownBuilding, static_cast<int>(building.building), 2));
  if (art::is_zone(building.building))
    return gallery.model_of(Look::of(Subject::ZoneBadge, static_cast<int>(building.building)));
  return gallery.model_of(Look::of(art::subject_of(building.building)));
}

}  // namespace

QImage flat_map(const TileMap& map) {
  return tile_image(map, [&](TilePos pos) { return map_colour(map.at(pos).id) | kOpaque; });
}

QImage flat_map(const TileMap& map, const OverlaySpec& spec, const Grid<std::uint8_t>& values) {
  if (values.cells().empty()) return flat_map(map);
  const Tint tint(spec, values);
  return tile_image(map, [&](TilePos pos) {
    return tint.over(map_colour(map.at(pos).id), middle_of(pos.x, pos.y));
  });
}

QImage city_picture(const TileMap& map, int width, int rotation, const StreetLayer& streets) {
  if (map.size().area() == 0) return {};
  width = std::clamp(width, 1, kMaxPictureWidth);
  const auto [columns, rows] = map.size();
  const float fitting = 2 * static_cast<float>(width) / static_cast<float>(columns + rows);
  const Projection projection{std::max(fitting, kNarrowestTile), rotation & 3};
  const Scene scene = scene_of(map, streets);

  PixelRect area;
  for (const Vec2 corner : PixelRect{0, 0, columns, rows}.corners())
    for (const float z : {-kSlabDepth, 0.F})
      area = area.joined(PixelRect::around(projection.to_plane(lifted(corner, z))));
  art::Gallery gallery;
  whole(map.size()).for_each([&](TilePos pos) {
    const art::Look look = scene.look_at(pos);
    const Vec3 top = lifted(origin_of(look, pos), gallery.model_of(look).height + 0.5F);
    area.top = std::min(area.top, floor_of(projection.to_plane(top).y));
  });
  if (fitting >= kNarrowestTile) area.right = area.left + width;

  return picture_of(scene, projection, area, 0).scaledToWidth(width, Qt::SmoothTransformation);
}

QImage city_close_up(const TileMap& map, const StreetLayer& streets,
                     const std::vector<TilePos>& subject, QSize size, int rotation) {
  constexpr float kWidestTile = 56;
  constexpr float kTilesAround = 1;
  constexpr float kHeightOfTowers = 3;
  const Projection trial{kWidestTile, rotation & 3};
  PixelRect bounds;
  for (const TilePos pos : subject)
    for (const float z : {0.F, kHeightOfTowers})
      bounds = bounds.joined(PixelRect::around(trial.to_plane(lifted(middle_of(pos.x, pos.y), z)),
                                               kTilesAround * kWidestTile));
  const float fitting =
      std::min({1.F, static_cast<float>(size.width()) / static_cast<float>(bounds.width()),
                static_cast<float>(size.height()) / static_cast<float>(bounds.height())});
  const float scale = std::max(fitting, kNarrowestTile / kWidestTile);
  const Vec2 middle = vec_at(bounds.left + bounds.right, bounds.top + bounds.bottom) * (scale / 2);
  const QSize drawn = size * (scale / fitting);
  const PixelRect area = PixelRect{0, 0, drawn.width(), drawn.height()}.moved(
      floor_of(middle.x) - drawn.width() / 2, floor_of(middle.y) - drawn.height() / 2);
  return picture_of(scene_of(map, streets), {kWidestTile * scale, trial.rotation}, area, kBackdrop)
      .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QImage tool_icon(const ToolSpec& tool, int side) {
  QImage icon(side, side, QImage::Format_ARGB32_Premultiplied);
  icon.fill(Qt::transparent);
  const art::Model model = sample_of(tool);
  if (model.reach == 0) return icon;
  // Twice too large, and then shrunk to fit whatever its shape.
  const Canvas sprite = draw_sprite(model, static_cast<float>(side) / model.reach, {1, 0}, false);
  const QImage fitted =
      image_of(sprite).scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
  QPainter(&icon).drawImage((side - fitted.width()) / 2, (side - fitted.height()) / 2, fitted);
  return icon;
}

}  // namespace borough::view
