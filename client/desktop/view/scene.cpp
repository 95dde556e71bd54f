#include "client/desktop/view/scene.hpp"

#include <algorithm>
#include <array>

#include "client/desktop/view/light.hpp"
#include "client/desktop/view/overlay_colours.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

constexpr float kHighestRoad = 0.27F;

constexpr Soil soil_with(Quality quality, std::uint32_t amount) {
  return amount << static_cast<int>(quality);
}

}  // namespace

Tint::Tint(const OverlaySpec& spec, const Grid<std::uint8_t>& values, bool roads_only)
    : colours(values.size()),
      block_side(std::max(spec.block_side, 1)),
      smooth(spec.scale != OverlayScale::Categories && block_side > 1),
      only_roads(roads_only) {
  std::array<Pixel, 256> palette{};
  // Roads that flow keep their own colour, so that the jams stand out.
  constexpr std::size_t kLeastToTintARoad = 56;
  for (std::size_t value = roads_only ? kLeastToTintARoad : 0; value < palette.size(); ++value)
    palette[value] = overlay_colour(spec, static_cast<std::uint8_t>(value)).rgba();
  std::ranges::transform(values.cells(), colours.cells().begin(), [&](std::uint8_t value) {
    return palette[value] >= kOpaque ? palette[value] : 0;
  });
}

Pixel Tint::at(Vec2 ground, float height) const {
  if (only_roads && (height > kHighestRoad || height < -0.01F)) return 0;
  const Vec2 block = ground * (1 / static_cast<float>(block_side));
  return smooth ? blended_cell(colours, block)
                : nearest_cell(colours, floor_of(block.x), floor_of(block.y));
}

void Tint::light_roads(Canvas& canvas, Projection projection) const {
  if (!only_roads) return;
  for (int y = canvas.area.top; y < canvas.area.bottom; ++y) {
    for (int x = canvas.area.left; x < canvas.area.right; ++x) {
      const int index = canvas.index_of(x, y);
      const float height = height_of(canvas.levels[index]);
      const Pixel tint = at(projection.to_ground(middle_of(x, y), height), height);
      if (tint == 0) continue;
      // The further from white, the worse the jam and the more it stands out.
      const Pixel jam = 255 - (tint & 255);
      canvas.glows[index] = art::blend(canvas.glows[index], tint & ~kOpaque, jam * jam / 256);
    }
  }
}

Pixel Tint::over(Pixel city, Vec2 ground, float height) const {
  const Pixel tint = at(ground, height);
  if (only_roads && tint == 0) return city;
  const Rgb clay = art::blend(0x606060, 0xffffff, std::min(art::grey_of(city) * 5 / 4, 256U));
  const Pixel alpha = tint >> 24;
  const Rgb plain = art::blend(art::blend(clay, city, 40), 0, alpha + (alpha >> 7));
  return (plain + lit(tint, art::blend(clay, 0xffffff, 80))) | kOpaque;
}

Scene::Scene(const TileMap& map) : looks(map.size()), soils(map.size()), blacked_out(map.size()) {
  whole(map.size()).for_each([&](TilePos pos) {
    looks[{pos.x, pos.y}] = art::look_of(map, pos);
    soils[{pos.x, pos.y}] = soil_of(map, pos);
  });
}

Soil soil_of(const TileMap& map, TilePos pos) {
  const TileTraits& tile = traits(map.at(pos).id);
  if (tile.kind == TileKind::Forest) return soil_with(Quality::Wooded, 255);
  if (tile.kind == TileKind::Flood)
    return soil_with(Quality::Wet, 255) | soil_with(Quality::Muddy, 255);
  if (tile.kind == TileKind::Shore) return soil_with(Quality::Wet, 228);
  if (!art::is_afloat(tile)) return 0;

  std::uint32_t open = 0;
  std::uint32_t all = 0;
  TileRect{pos - Offset{2, 2}, pos + Offset{2, 2}}.clipped_to(map.size()).for_each([&](TilePos at) {
    ++all;
    if (art::is_afloat(traits(map.at(at).id))) ++open;
  });
  return soil_with(Quality::Wet, 255) | soil_with(Quality::Deep, 255 * open * open / (all * all));
}

}  // namespace borough::view
