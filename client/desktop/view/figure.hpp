#pragma once

#include <cstdint>
#include <vector>

#include "client/desktop/art/model.hpp"
#include "client/desktop/view/light.hpp"
#include "client/desktop/view/shadows.hpp"
#include "client/desktop/view/spans.hpp"

namespace borough::view {

// A face, rod or ball as it lies on the plane, in pixels from its model's origin.
struct Shape {
  enum class Kind : std::uint8_t { Flat, Ball, Foliage, Land, Cliff };

  PixelRect bounds{};
  Kind kind{};
  bool low = false;  // It stays solid when its building is see-through.
  Quad corners{};    // A ball has only the first: its centre.
  float radius = 0;
  Slope height{};
  Vec3 normal{};
  Light light{};
  art::Material material{};
  Slope along{}, across{};  // In cells of the pattern.
};

// A face in view space that is turned to the viewer.
Shape shape_of(const art::Face& face, Projection projection);

// A model made ready for one scale and direction.
struct Figure {
  // In view space, the model's east lies along the given direction.
  Figure(const art::Model& model, Projection projection, Vec2 east);

  std::vector<Shape> shapes;
  Shadows shadows;
  std::vector<art::Lamp> lamps;  // In view space.
};

// Around a model's origin: every pixel that it can cover or shade.
PixelRect extent_of(float reach, float height, Projection projection);

}  // namespace borough::view
