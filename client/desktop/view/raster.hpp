#pragma once

#include <cstdint>
#include <vector>

#include "client/desktop/view/canvas.hpp"
#include "client/desktop/view/figure.hpp"
#include "client/desktop/view/scene.hpp"

namespace borough::view {

// Finds which shape is nearest at four samples in each pixel, and then colours only those. Shapes
// may come in any order, and may cut through each other.
class Raster {
 public:
  // Nothing to be drawn or to cast a shadow is taller than the height.
  void begin(Projection projection, PixelRect area, float height);
  // What is added must last until finish(). An origin is in view space.
  void add(const Shape& shape, Vec2 origin);
  void add(const Figure& figure, Vec2 origin, bool see_through = false);
  // The figure that was added last shines after dark.
  void light_up(const Figure& figure, Vec2 origin);

  // Without a scene there is no land, and the ground shows only shadows if it is asked to.
  Canvas finish(const Scene* scene, Pixel background, bool ground_shadows = false);

 private:
  // The level in the upper half and an index into the placed shapes in the lower, so that the
  // greater sample is the nearer, or of two at the same level the later.
  using Sample = std::int32_t;

  struct Placed {
    const Shape* shape = nullptr;
    Vec2 offset{};   // Of its model's origin from the area's corner.
    int lights = 0;  // Unless it stays dark: what makes its rooms differ from its neighbour's.
  };

  Vec2 offset_of(Vec2 origin) const;
  void draw(const Shape& shape, Vec2 offset, bool see_through);
  void draw_flat(const Shape& shape, Vec2 offset, bool see_through);
  void draw_ball(const Shape& shape, Vec2 offset, bool see_through);
  void fill(bool see_through, auto&& fill_span);
  Pixel shade(Sample sample, Vec2 pixel) const;
  Pixel shade_empty(Vec2 pixel) const;
  Glow glow_of(Sample sample, Vec2 pixel) const;
  void add_glows(Canvas& canvas) const;

  Projection projection_;
  PixelRect area_;
  std::vector<Sample> samples_;
  std::vector<Placed> placed_;
  std::size_t last_figure_ = 0;  // Where its shapes begin among the placed.
  std::vector<art::Lamp> lamps_;
  Spans spans_;
  Shadows shadows_;
  const Scene* scene_ = nullptr;
  Pixel background_ = 0;
  bool ground_shadows_ = false;
};

}  // namespace borough::view
