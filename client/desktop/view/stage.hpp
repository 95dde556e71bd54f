#pragma once

#include <cstdint>
#include <unordered_map>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/view/canvas.hpp"

namespace borough::view {

// Where moving things are put into a frame, by their place in the world. They are hidden by
// whatever is in front of them.
class Stage {
 public:
  Stage(Canvas& canvas, art::Gallery& gallery) : canvas_(canvas), gallery_(gallery) {}

  // The seconds stand still while the city is paused.
  void begin_frame(Projection projection, double seconds);
  Projection projection() const { return projection_; }
  PixelRect window() const { return canvas_.area; }
  // Whether some sprite had to be shown at another scale than its own.
  bool is_behind() const { return behind_; }
  void forget_sprites() { sprites_.clear(); }

  // From 0 to 1, over and over, at so many turns a second.
  float phase(float rate, float offset = 0) const;
  double seconds() const { return seconds_; }

  enum class Footing : std::uint8_t { Grounded, Shadowless };
  // The model's east lies along the heading.
  void put(art::Look look, Vec3 at, Vec2 heading, Footing footing, float opacity = 1);
  // A radius is in tiles. A puff is round, and a patch lies flat.
  void puff(Vec3 at, float radius, Rgb colour, float opacity);
  void patch(Vec3 at, float radius, float flatness, Rgb colour, float opacity);
  // The same, for what has a light of its own.
  void glow(Vec3 at, float radius, Rgb colour, float opacity);
  void glowing_patch(Vec3 at, float radius, float flatness, Rgb colour, float opacity);
  // From 0 by day to 1 at night.
  float darkness() const { return static_cast<float>(canvas_.sky.lamps) / 256; }

 private:
  struct Sprite {
    float tile_width = 0;
    Canvas canvas{};
  };

  Canvas& canvas_;
  art::Gallery& gallery_;
  Projection projection_;
  double seconds_ = 0;
  std::unordered_map<std::uint64_t, Sprite> sprites_;
  float sprite_tile_width_ = 0;
  int pixels_drawn_ = 0;
  bool behind_ = false;
};

}  // namespace borough::view
