#include <bit>

#include "client/desktop/art/lanes.hpp"
#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

constexpr Rgb kPackedEarth = 0xa98c62;
constexpr float kPaintWidth = 0.007F, kFootway = 0.085F;

Rgb surface_of(RoadClass road) { return road == RoadClass::Dirt ? kPackedEarth : kAsphalt; }
Rgb verge_of(RoadClass road) { return road == RoadClass::Dirt ? kGravel : kPavement; }

// The median or the centre line, and the lines between lanes, along a stretch of a course.
void mark_lanes(const Sculptor& s, const Course& course, int steps, RoadClass road, Vec2 stretch) {
  const RoadSpec& spec = spec_of(road);
  const auto dashes = [&](float aside, Rgb colour) {
    for (const float start : {0.08F, 0.41F, 0.75F}) {
      const Vec2 dash{std::max(start, stretch.x), std::min(start + 0.17F, stretch.y)};
      if (dash.x < dash.y)
        ribbon(s, course, 1, {aside - kPaintWidth, aside + kPaintWidth}, kPaintLevel, colour, dash);
    }
  };
  if (spec.median) {
    const float half = half_median_of(road);
    ribbon(s, course, steps, {-half, half}, kPaintLevel, kPavement, stretch);
    ribbon(s, course, steps, {0.008F - half, half - 0.008F}, kPaintLevel + 0.004, kHedge, stretch);
  } else if (spec.lanes > 1) {
    ribbon(s, course, steps, {-1.5F * kPaintWidth, 1.5F * kPaintWidth}, kPaintLevel, kCentrePaint,
           stretch);
  } else if (road != RoadClass::Dirt) {
    dashes(0, kCentrePaint);
  }
  for (int lane = 1; lane < spec.lanes; ++lane)
    for (const float hand : {-1.F, 1.F})
      dashes(hand * across_lanes(road, static_cast<float>(lane)), kLanePaint);
}

void open_road(const Sculptor& s, Side from, Side to, RoadClass road) {
  const Course course(from, to);
  const int steps = to == opposite(from) ? 1 : 8;
  const float half = half_width_of(road) + 0.01F;
  const float edge = half + (road == RoadClass::Dirt ? 0.03F : kFootway);
  ribbon(s, course, steps, {-edge, edge}, kLotLevel, verge_of(road));
  ribbon(s, course, steps, {-half, half}, kRoadLevel, surface_of(road));
  mark_lanes(s, course, steps, road, {0, 1});
  if (road == RoadClass::Boulevard && steps == 1) {
    s.post({}, 0.14, 0.014, kTimber);
    s.ball({0, 0, 0.17}, 0.055, kHedge, true);
  }
}

bool must_stop(const StreetShape& shape, Side from) {
  return shape.control != Control::None && !has(shape.main_road, from);
}

void barrier_arm(const Sculptor& s, Barrier barrier) {
  if (barrier.lowered)
    s.box({0, -0.012, half_width_of(barrier.road) + 0.06, 0.012}, 0.07, 0.095, kRed);
  else
    s.rod({0, 0, 0.08}, {0.08, 0, 0.32}, 0.018, kRed);
}

void sign_post(const Sculptor& s, const StreetShape& shape, Side from) {
  const Sculptor post = s.at(point_of(post_for(shape, from)), static_cast<int>(opposite(from)) % 4);
  if (shape.control == Control::Lights) {
    post.post({}, kSignalHeight, 0.014, kIron);
    post.box(Rect::square(0.018), kSignalHeight - 0.05, kSignalHeight + 0.03, kIron);
  } else if (shape.control == Control::LevelCrossing) {
    post.post({}, 0.1, 0.035, kWhite);
  } else {
    post.post({}, 0.15, 0.009, kSteel);
    for (const int turns : {0, 2}) {
      Ring plate;
      for (const Point corner : ring_of(Rect::square(0.034), 0, 0.02))
        plate.push_back({corner.x, 0.007, 0.17 - corner.y});
      post.at({}, turns).cap(plate, kRed);
      post.at({}, turns).panel(-0.023, 0.023, 0.002, 0.163, 0.177, kWhite);
    }
  }
}

// An arm is sculpted as if it came from the north.
void junction_arm(const Sculptor& s, const StreetShape& shape, Side side) {
  const Sculptor arm = s.at({}, static_cast<int>(side));
  const RoadClass road = shape.arm(side);
  const double half = half_width_of(road);
  const float reach = reach_of(shape);
  const bool is_junction = std::popcount(shape.ways) > 2;
  mark_lanes(s, Course(side, opposite(side)), 1, road,
             {0, is_junction || std::popcount(shape.ways) == 1 ? 0.5F - reach : 0.3F});
  if (is_junction && road != RoadClass::Dirt)
    arm.flat({-half, 0.008 - reach, half, 0.05 - reach}, kPaintLevel,
             {kAsphalt, {kLanePaint, {0.045F, 0}, {0.5F, 1}}});
  if (!must_stop(shape, side)) return;
  if (road != RoadClass::Dirt)
    arm.flat({-half, -0.024 - reach, 0, -0.006 - reach}, kPaintLevel, kLanePaint);
  sign_post(s, shape, side);
}

void node(const Sculptor& s, const StreetShape& shape) {
  const double box = half_width_of(shape.widest) + 0.01;
  const double footway = shape.widest == RoadClass::Dirt ? 0.03 : kFootway;
  s.cap(ring_of(Rect::square(
                    std::min(box + footway + (std::popcount(shape.ways) == 1 ? 0.04 : 0), 0.5)),
                kLotLevel, 0.08),
        verge_of(shape.widest));
  for (const Side side : kSides) {
    if (!has(shape.ways, side)) continue;
    const Sculptor arm = s.at({}, static_cast<int>(side));
    const double half = half_width_of(shape.arm(side)) + 0.01;
    const double edge = half + (shape.arm(side) == RoadClass::Dirt ? 0.03 : kFootway);
    arm.flat({-edge, -0.5, edge, 0}, kLotLevel, verge_of(shape.arm(side)));
    arm.flat({-half, -0.5, half, 0}, kRoadLevel, surface_of(shape.arm(side)));
  }
  // Wide enough for those who turn: an end has room to turn round in, and corners are cut.
  if (std::popcount(shape.ways) < 3)
    s.disc({0, 0, kRoadLevel}, box + (std::popcount(shape.ways) == 1 ? 0.03 : 0),
           surface_of(shape.widest));
  for (const Side side : kSides) {
    const Side next = clockwise_from(side, 1);
    if (!has(shape.ways, side) || !has(shape.ways, next)) continue;
    const double x = half_width_of(shape.arm(side)) + 0.01;
    const double y = half_width_of(shape.arm(next)) + 0.01;
    const auto fillet = [&, side](double out, double z, Rgb colour) {
      s.at({}, static_cast<int>(side))
          .face({x + out, -y - out - 0.05, z}, {x + out + 0.05, -y - out, z}, {x, 0, z}, {0, -y, z},
                colour);
    };
    fillet(footway, kLotLevel, verge_of(shape.widest));
    fillet(0, kRoadLevel, surface_of(shape.widest));
  }
  for (const Side side : kSides)
    if (has(shape.ways, side)) junction_arm(s, shape, side);
}

void bus_halt(const Sculptor& s, const StreetShape& shape, BusHalt halt) {
  const double kerb = half_width_of(shape.widest);
  const double half = halt == BusHalt::Depot ? 0.36 : 0.12;
  for (const int turns : {0, 2}) {
    const Sculptor side = s.at({}, turns + (has(shape.ways, Side::East) ? 0 : 1));
    side.flat({-0.3, kerb - 0.025, 0.3, kerb - 0.005}, kPaintLevel, kYellow);
    side.box({-half, kerb + 0.075, half, kerb + 0.085}, 0, 0.11, kSkyInGlass);
    side.box({-half, kerb + 0.02, half, kerb + 0.095}, 0.11, 0.125,
             halt == BusHalt::Depot ? kYellow : kBlue);
    side.lamp({0, kerb + 0.04, 0.1}, kFloodlight, 0.3);
    side.post({half + 0.05, kerb + 0.03}, 0.2, 0.009, kSteel);
    side.ball({half + 0.05, kerb + 0.03, 0.2}, 0.026, kYellow);
  }
}

void light_street(const Sculptor& s, const StreetShape& shape, int lamp) {
  const double half = half_width_of(shape.widest);
  if (std::popcount(shape.ways) > 2)
    s.lamp({0, 0, 0.35}, mix(kStreetLight, 0, 0.35F), 0.5 + half);
  else if (lamp != 0 && (shape.ways == kEastWest || shape.ways == kNorthSouth))
    street_lamp(s.at({}, (shape.ways == kEastWest ? 0 : 1) + 2 * lamp), half, 0.3, kStreetLight);
}

}  // namespace

void street(const Sculptor& s, Look look) {
  if (const auto barrier = Barrier::of(look)) {
    barrier_arm(s, *barrier);
    return;
  }
  const auto [shape, halt, wire_ends, lamp] = StreetPiece::of(look);
  const auto from = static_cast<Side>(std::countr_zero(shape.ways));
  const auto to = static_cast<Side>(std::bit_width(shape.ways) - 1);
  if (std::popcount(shape.ways) == 2 && shape.arm(from) == shape.arm(to)) {
    open_road(s, from, to, shape.widest);
  } else {
    node(s, shape);
  }
  const Sides across = has(kEastWest, from) ? kNorthSouth : kEastWest;
  if (shape.control == Control::LevelCrossing) {
    track(s, across, 0, false);
    for (const Side side : {from, to}) sign_post(s, shape, side);
  }
  if (wire_ends) wires(s, across, *wire_ends, WireGround::Street);
  if (halt != BusHalt::None) bus_halt(s, shape, halt);
  if (shape.widest != RoadClass::Dirt) light_street(s, shape, halt == BusHalt::None ? lamp : 0);
}

}  // namespace borough::art
