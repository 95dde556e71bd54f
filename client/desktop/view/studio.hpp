#pragma once

#include <cstdint>
#include <unordered_map>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/view/raster.hpp"

namespace borough::view {

// A scene is drawn in squares of so many pixels, which fit a processor's cache.
inline constexpr int kChunkSide = 128;
inline constexpr Pixel kBackdrop = 0xff1d2a38;

// In view space, where a look's model has its east.
constexpr Vec2 east_of(art::Look look, Projection projection) {
  return quarter_turn(look.turns == art::Look::kUpright ? 0 : look.turns + projection.rotation);
}

// Every pixel that a tile's look can cover or shade.
PixelRect extent_at(const art::Model& model, Vec2 origin, Projection projection,
                    bool with_lamplight);
// An area widened to hold the tile of every look that can reach into it.
PixelRect within_reach_of(PixelRect area, Projection projection);

// Draws still pictures. It is for one thread.
class Studio {
 public:
  // The area should be no larger than a chunk.
  Canvas draw(const Scene& scene, Projection projection, PixelRect area, Pixel background);

 private:
  const Figure& figure_of(art::Look look, const art::Model& model);

  art::Gallery gallery_;
  Projection projection_;
  std::unordered_map<std::uint64_t, Figure> figures_;
  Raster raster_;
};

// A model alone, around its origin. In view space its east lies along the given direction.
Canvas draw_sprite(const art::Model& model, float tile_width, Vec2 east, bool ground_shadow);

}  // namespace borough::view
