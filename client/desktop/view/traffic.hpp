#pragma once

#include <cstdint>

#include "client/desktop/view/scene.hpp"
#include "client/desktop/view/stage.hpp"

namespace borough::view {

// Cars, as many as each road's traffic grade calls for. They are scenery: each drives a few tiles
// along a route that follows from where and when it set out, so none needs to be remembered.
class Traffic {
 public:
  void draw(Stage& stage, const TileMap& map, const Scene& scene);

 private:
  // Of 255. It eases towards the grade, so that cars fade in and out.
  Grid<std::uint8_t> busyness_;
  double eased_until_ = 0;
};

}  // namespace borough::view
