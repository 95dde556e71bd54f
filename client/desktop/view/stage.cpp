#include "client/desktop/view/stage.hpp"

#include <algorithm>
#include <cmath>

#include "client/desktop/view/light.hpp"
#include "client/desktop/view/studio.hpp"

namespace borough::view {
namespace {

constexpr int kSpriteHeadings = 24;
constexpr float kSpriteScalesPerDoubling = 6;
// The work allowed in one frame for sprites that have a stand-in, in pixels.
constexpr int kRedrawAllowance = 30'000, kSpriteOverhead = 600;
// Past this many pixels the sprites are all forgotten. Only a monster seen from close by gets
// there.
constexpr std::size_t kMostPixelsKept = 6'000'000;

int heading_index(Vec2 direction) {
  // Most things run along the grid, and need no arctangent.
  if (direction.y == 0) return direction.x > 0 ? 0 : kSpriteHeadings / 2;
  if (direction.x == 0) return (direction.y > 0 ? 1 : 3) * kSpriteHeadings / 4;
  const float turns = std::atan2(direction.y, direction.x) / (2 * art::kPi);
  return floor_of((turns + 1) * kSpriteHeadings + 0.5F) % kSpriteHeadings;
}

}  // namespace

void Stage::begin_frame(Projection projection, double seconds) {
  projection_ = projection;
  seconds_ = seconds;
  const float steps = std::round(std::log2(projection.tile_width) * kSpriteScalesPerDoubling);
  sprite_tile_width_ = std::exp2(steps / kSpriteScalesPerDoubling);
  std::size_t kept = 0;
  for (const auto& [key, sprite] : sprites_) kept += sprite.canvas.pixels.size();
  if (kept > kMostPixelsKept) forget_sprites();
  pixels_drawn_ = 0;
  behind_ = false;
}

float Stage::phase(float rate, float offset) const {
  const double turns = seconds_ * rate + offset;
  return static_cast<float>(turns - static_cast<double>(static_cast<std::int64_t>(turns))) *
         0.9999F;
}

void Stage::put(art::Look look, Vec3 at, Vec2 heading, Footing footing, float opacity) {
  const Vec2 pixel = projection_.to_plane(at);
  const float reach =
      projection_.tile_width *
      (look.subject == art::Subject::Car || look.subject == art::Subject::Vehicle ? 0.4F : 3);
  if (!PixelRect::around(pixel, reach).meets(canvas_.area)) return;

  const int index = heading_index(projection_.to_view(heading));
  look.turns = static_cast<std::uint8_t>(index);
  Sprite& sprite = sprites_[look.key()];
  if (sprite.tile_width != sprite_tile_width_) {
    if (pixels_drawn_ < kRedrawAllowance || sprite.tile_width == 0) {
      const Vec2 east =
          art::direction_at(2 * art::kPi * static_cast<float>(index) / kSpriteHeadings);
      sprite = {sprite_tile_width_, draw_sprite(gallery_.model_of(look), sprite_tile_width_, east,
                                                footing == Footing::Grounded)};
      pixels_drawn_ += static_cast<int>(sprite.canvas.pixels.size()) + kSpriteOverhead;
    } else {
      behind_ = true;
      const float error = sprite.tile_width / sprite_tile_width_;
      if (std::max(error, 1 / error) > 1.5F) return;
    }
  }
  canvas_.stamp(sprite.canvas, pixel, at.z, opacity);
}

void Stage::puff(Vec3 at, float radius, Rgb colour, float opacity) {
  glow(at, radius, lit(colour, canvas_.sky.daylight), opacity);
}

void Stage::patch(Vec3 at, float radius, float flatness, Rgb colour, float opacity) {
  glowing_patch(at, radius, flatness, lit(colour, canvas_.sky.daylight), opacity);
}

void Stage::glow(Vec3 at, float radius, Rgb colour, float opacity) {
  const float pixels = radius * projection_.scale();
  canvas_.puff(projection_.to_plane(at), {pixels, pixels}, at.z + radius, colour, opacity);
}

void Stage::glowing_patch(Vec3 at, float radius, float flatness, Rgb colour, float opacity) {
  const float pixels = radius * projection_.scale();
  canvas_.puff(projection_.to_plane(at), {pixels, std::max(pixels * flatness, 0.7F)}, at.z, colour,
               opacity);
}

}  // namespace borough::view
