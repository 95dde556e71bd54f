#include "client/desktop/art/sculptor.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/desktop/art/palette.hpp"

namespace borough::art {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kOverhang = 0.04;

int sides_for(double radius) { return radius < 0.16 ? 10 : 24; }

}  // namespace

Ring ring_of(Rect rect, double z, double cut_corners) {
  const auto [west, north, east, south] = rect;
  const double cut = cut_corners;
  if (cut == 0) return {{west, north, z}, {east, north, z}, {east, south, z}, {west, south, z}};
  return {{west + cut, north, z}, {east - cut, north, z}, {east, north + cut, z},
          {east, south - cut, z}, {east - cut, south, z}, {west + cut, south, z},
          {west, south - cut, z}, {west, north + cut, z}};
}

Ring oval(Point centre, double half_x, double half_y, int sides) {
  Ring ring;
  for (int side = 0; side < sides; ++side) {
    const double angle = kTurn * side / sides;
    ring.push_back(
        {centre.x + std::cos(angle) * half_x, centre.y + std::sin(angle) * half_y, centre.z});
  }
  return ring;
}

Vec3 Sculptor::placed(Point point) const {
  return origin_ + lifted(turned({scaled(point.x), scaled(point.y)}, east_), scaled(point.z));
}

Sculptor Sculptor::at(Point origin, double quarter_turns, double scale) const {
  Sculptor moved = *this;
  moved.origin_ = placed(origin);
  moved.east_ = turned(direction_at(static_cast<float>(quarter_turns * kTurn / 4)), east_);
  moved.scale_ = scaled(scale);
  return moved;
}

void Sculptor::face(Point a, Point b, Point c, Point d, const Material& material) const {
  const std::array corners{placed(a), placed(b), placed(c), placed(d)};
  if (length(cross(corners[2] - corners[0], corners[3] - corners[1])) < 1e-6F) return;
  model_->faces.push_back({corners, material});
  // A pattern is laid out along the first edge, so it needs one.
  if (length(corners[1] - corners[0]) < 1e-4F) model_->faces.back().material.pattern = {};
}

void Sculptor::sheet(Point a, Point b, Point c, Point d, const Material& material) const {
  face(a, b, c, d, material);
  face(b, a, d, c, material);
}

void Sculptor::flat(Rect rect, double z, const Material& material) const {
  cap(ring_of(rect, z), material);
}

void Sculptor::cap(const Ring& ring, const Material& material) const {
  for (std::size_t next = 1; next + 1 < ring.size(); next += 2)
    face(ring[0], ring[next], ring[next + 1], ring[std::min(next + 2, ring.size() - 1)], material);
}

void Sculptor::disc(Point centre, double radius, const Material& material) const {
  cap(oval(centre, radius, radius, sides_for(radius)), material);
}

void Sculptor::panel(double west, double east, double y, double bottom, double top,
                     const Material& material) const {
  y += 0.008;
  face({east, y, bottom}, {west, y, bottom}, {west, y, top}, {east, y, top}, material);
}

void Sculptor::loft(const Ring& lower, const Ring& upper, const Material& material) const {
  for (std::size_t side = 0; side < lower.size(); ++side) {
    const std::size_t next = (side + 1) % lower.size();
    face(lower[side], lower[next], upper[next], upper[side], material);
  }
}

void Sculptor::prism(Ring ring, double top, const Material& walls, const Material& lid) const {
  const Ring foot = ring;
  for (Point& point : ring) point.z = top;
  loft(foot, ring, walls);
  cap(ring, lid);
}

void Sculptor::box(Rect rect, double bottom, double top, const Material& walls,
                   const Material& lid) const {
  prism(ring_of(rect, bottom), top, walls, lid);
}

void Sculptor::cylinder(Point base, double radius, double top, const Material& walls,
                        Rgb lid) const {
  prism(oval(base, radius, radius, sides_for(radius)), top, walls, lid);
}

void Sculptor::lathe(Point centre, std::initializer_list<Point> profile,
                     const Material& material) const {
  const int sides = sides_for(std::ranges::max(profile, {}, &Point::x).x);
  Ring lower;
  for (const Point step : profile) {
    Ring upper = oval({centre.x, centre.y, centre.z + step.y}, step.x, step.x, sides);
    loft(lower, upper, material);
    lower = std::move(upper);
  }
}

void Sculptor::tube(std::initializer_list<Point> profile, const Material& material) const {
  Ring behind;
  for (const Point step : profile) {
    Ring ahead = oval({}, step.y, step.y, 10);
    for (Point& point : ahead) point = {step.x, point.x, step.z + point.y};
    loft(behind, ahead, material);
    behind = std::move(ahead);
  }
}

std::pair<Sculptor, Point> Sculptor::along(Rect rect, double z) const {
  const double width = rect.width();
  const double depth = rect.depth();
  return {at({rect.x(), rect.y(), z}, width >= depth ? 0 : 1),
          {std::max(width, depth) / 2, std::min(width, depth) / 2}};
}

void Sculptor::gable(Rect rect, double eaves, double rise, Rgb roof, Rgb ends) const {
  const auto [frame, half] = along(rect, eaves);
  const double x = half.x + kOverhang;
  const double y = half.y + kOverhang;
  const double drop = -rise * kOverhang / half.y;
  for (const int turns : {0, 2}) {
    const Sculptor side = frame.at({}, turns);
    side.face({-x, -y, drop}, {x, -y, drop}, {x, 0, rise}, {-x, 0, rise}, coursed(roof));
    side.face({half.x, -half.y}, {half.x, half.y}, {half.x, 0, rise}, {half.x, 0, rise}, ends);
  }
  frame.rod({-x, 0, rise}, {x, 0, rise}, 0.025, lighter(roof, 0.2F));
}

void Sculptor::hip(Rect rect, double eaves, double rise, Rgb roof) const {
  const Rect edge = rect.inset(-kOverhang);
  loft(ring_of(edge, eaves),
       ring_of(edge.inset(std::min(edge.width(), edge.depth()) / 2), eaves + rise), coursed(roof));
}

void Sculptor::vault(Rect rect, double eaves, double rise, const Material& roof, Rgb ends) const {
  constexpr int kSteps = 9;
  const auto [frame, half] = along(rect, eaves);
  Ring west;
  Ring east;
  for (int step = 0; step <= kSteps; ++step) {
    const double angle = kTurn / 2 * step / kSteps;
    west.push_back({-half.x, half.y * std::cos(angle), rise * std::sin(angle)});
    east.push_back({half.x, west.back().y, west.back().z});
  }
  frame.loft(west, east, roof);
  frame.cap(east, ends);
  frame.at({}, 2).cap(east, ends);
}

void Sculptor::rod(Point from, Point to, double width, Rgb colour) const {
  model_->rods.push_back({placed(from), placed(to), scaled(width), colour});
}

void Sculptor::post(Point foot, double top, double width, Rgb colour) const {
  rod(foot, {foot.x, foot.y, top}, width, colour);
}

void Sculptor::ball(Point centre, double radius, Rgb colour, bool leafy) const {
  model_->balls.push_back({placed(centre), scaled(radius), colour, leafy});
}

void Sculptor::vent(Point at, Plume plume, double size) const {
  model_->vents.push_back({placed(at), plume, scaled(size)});
}

void Sculptor::lamp(Point at, Rgb colour, double reach, double bulb) const {
  model_->lamps.push_back({placed(at), colour, scaled(reach), scaled(bulb)});
}

}  // namespace borough::art
