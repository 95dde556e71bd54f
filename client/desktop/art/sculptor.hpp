#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "client/desktop/art/dice.hpp"
#include "client/desktop/art/model.hpp"

namespace borough::art {

// A model's measures are written as plain numbers, and are floats only once they are in it.
struct Point {
  double x = 0, y = 0, z = 0;
};
constexpr Point point_of(Vec2 ground, double z = 0) { return {ground.x, ground.y, z}; }

struct Rect {
  double west = 0, north = 0, east = 0, south = 0;

  static constexpr Rect around(double x, double y, double half_x, double half_y) {
    return {x - half_x, y - half_y, x + half_x, y + half_y};
  }
  static constexpr Rect square(double half) { return around(0, 0, half, half); }
  constexpr Rect inset(double by) const { return {west + by, north + by, east - by, south - by}; }
  constexpr double x() const { return (west + east) / 2; }
  constexpr double y() const { return (north + south) / 2; }
  constexpr double width() const { return east - west; }
  constexpr double depth() const { return south - north; }
};

// A level outline, clockwise on a map.
using Ring = std::vector<Point>;
Ring ring_of(Rect rect, double z, double cut_corners = 0);
Ring oval(Point centre, double half_x, double half_y, int sides = 20);

// Adds shapes to a model. It is a small handle: a copy works on the same model.
class Sculptor {
 public:
  Sculptor(Model& model, Dice& dice) : model_(&model), dice_(&dice) {}

  Dice& dice() const { return *dice_; }
  // One whose origin is at a point, turned clockwise by so many quarters, and scaled.
  Sculptor at(Point origin, double quarter_turns = 0, double scale = 1) const;

  void face(Point a, Point b, Point c, Point d, const Material& material) const;
  // Seen from both sides.
  void sheet(Point a, Point b, Point c, Point d, const Material& material) const;
  // Of those at the same height, the later lies on top.
  void flat(Rect rect, double z, const Material& material) const;
  void cap(const Ring& ring, const Material& material) const;
  void disc(Point centre, double radius, const Material& material) const;
  // On a wall that faces south, just proud of y.
  void panel(double west, double east, double y, double bottom, double top,
             const Material& material) const;

  void loft(const Ring& lower, const Ring& upper, const Material& material) const;
  void prism(Ring ring, double top, const Material& walls, const Material& lid) const;
  void box(Rect rect, double bottom, double top, const Material& walls, const Material& lid) const;
  void box(Rect rect, double bottom, double top, const Material& all) const {
    box(rect, bottom, top, all, all.colour);
  }
  void cylinder(Point base, double radius, double top, const Material& walls, Rgb lid) const;
  // A round shape from its profile: each point's x is a radius, and its y a height.
  void lathe(Point centre, std::initializer_list<Point> profile, const Material& material) const;
  // A round body lying along x: each point's x is a place, y a radius and z its axis's height.
  void tube(std::initializer_list<Point> profile, const Material& material) const;

  // Roofs. The ridge runs the longer way.
  void gable(Rect rect, double eaves, double rise, Rgb roof, Rgb ends) const;
  void hip(Rect rect, double eaves, double rise, Rgb roof) const;
  void vault(Rect rect, double eaves, double rise, const Material& roof, Rgb ends) const;

  void rod(Point from, Point to, double width, Rgb colour) const;
  void post(Point foot, double top, double width, Rgb colour) const;
  void ball(Point centre, double radius, Rgb colour, bool leafy = false) const;
  void vent(Point at, Plume plume, double size) const;
  void lamp(Point at, Rgb colour, double reach, double bulb = 0) const;

 private:
  Vec3 placed(Point point) const;
  float scaled(double size) const { return static_cast<float>(size) * scale_; }
  // Centred on a rectangle, with x along its longer side; and that rectangle's half sizes.
  std::pair<Sculptor, Point> along(Rect rect, double z) const;

  Model* model_;
  Dice* dice_;
  Vec3 origin_{};
  Vec2 east_{1, 0};
  float scale_ = 1;
};

}  // namespace borough::art
