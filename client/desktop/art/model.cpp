#include "client/desktop/art/model.hpp"

#include <algorithm>
#include <cmath>

namespace borough::art {

void Model::measure() {
  const auto include = [this](Vec3 point, float radius) {
    height = std::max(height, point.z + radius);
    reach = std::max({reach, std::abs(point.x) + radius, std::abs(point.y) + radius});
  };
  for (const Face& face : faces)
    for (const Vec3 corner : face.corners) include(corner, 0);
  for (const Ball& ball : balls) include(ball.centre, ball.radius);
  for (const Rod& rod : rods) {
    include(rod.from, rod.width / 2);
    include(rod.to, rod.width / 2);
  }
  lit_reach = reach;
  for (const Lamp& lamp : lamps)
    lit_reach =
        std::max(lit_reach, std::max(std::abs(lamp.at.x), std::abs(lamp.at.y)) + lamp.reach);
}

}  // namespace borough::art
