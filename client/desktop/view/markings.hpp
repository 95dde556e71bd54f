#pragma once

#include <QImage>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "client/desktop/art/gallery.hpp"
#include "client/desktop/view/canvas.hpp"
#include "client/desktop/view/renderer.hpp"

// What is drawn over the city, and is hidden by nothing.
namespace borough::view {

void paint_power_signs(QPainter& painter, const Camera& camera, std::span<const Vec3> points);

class GhostPainter {
 public:
  void set(Ghost ghost);
  // The ghost is fitted to its neighbours, so it must be told when they change.
  void map_changed() { fitted_ = false; }
  void paint(QPainter& painter, const Camera& camera, const TileMap& map, art::Gallery& gallery);

 private:
  void fit_to(const TileMap& map);
  void paint_footprint(QPainter& painter, const Camera& camera) const;
  void paint_models(QPainter& painter, const Camera& camera, art::Gallery& gallery);

  struct Piece {
    art::Look look{};
    Vec2 origin{};
  };

  Ghost ghost_;
  bool fitted_ = false;
  bool clears_ = false;
  std::vector<Piece> pieces_;
  Projection sprite_projection_;
  std::unordered_map<std::uint64_t, Canvas> sprites_;
};

}  // namespace borough::view
