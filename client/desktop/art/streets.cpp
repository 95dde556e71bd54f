#include <bit>

#include "client/desktop/art/lanes.hpp"
#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

constexpr Rgb kLanePaint = 0xeeeeea, kCentrePaint = 0xf2cf55, kPackedEarth = 0xa98c62;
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

void sign_post(const Sculptor& s, const StreetShape& shape, Side from) {
  const Sculptor post = s.at(point_of(post_for(shape, from)), static_cast<int>(opposite(from)) % 4);
  if (shape.control == Control::Lights) {
    post.post({}, kSignalHeight, 0.014, kIron);
    post.box(Rect::square(0.018), kSignalHeight - 0.05, kSignalHeight + 0.03, kIron);
  } else if (shape.control == Control::LevelCrossing) {
    post.post({}, 0.1, 0.035, kWhite);
    post.rod({0, 0, 0.08}, {-0.08, 0, 0.32}, 0.018, kRed);
  } else {
    post.post({}, 0.15, 0.009, kSteel);
    post.ball({0, 0, 0.17}, 0.032, kRed);
    post.rod({-0.02, 0, 0.17}, {0.02, 0, 0.17}, 0.008, kWhite);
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
  s.cap(ring_of(Rect::square(std::min(box + footway + 0.04, 0.5)), kLotLevel, 0.08),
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
    s.at({}, static_cast<int>(side))
        .face({x, -y - 0.05, kRoadLevel}, {x + 0.05, -y, kRoadLevel}, {x, 0, kRoadLevel},
              {0, -y, kRoadLevel}, surface_of(shape.widest));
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
    side.post({half + 0.05, kerb + 0.03}, 0.2, 0.009, kSteel);
    side.ball({half + 0.05, kerb + 0.03, 0.2}, 0.026, kYellow);
  }
}

void van(const Sculptor& s, double half, double height, Rgb cab, const Material& body) {
  s.box(Rect::around(0, 0, half - 0.02, 0.052), 0, 0.025, 0x22242a);
  s.box({half - 0.07, -0.048, half, 0.048}, 0.015, 0.055, cab);
  s.box({half - 0.07, -0.046, half - 0.012, 0.046}, 0.055, 0.09, kGlass, cab);
  s.box({-half, -0.05, half - 0.075, 0.05}, 0.02, height, body);
}

void figure(const Sculptor& s, double z, Rgb clothes) {
  s.post({0, 0, z}, z + 0.045, 0.024, clothes);
  s.ball({0, 0, z + 0.062}, 0.013, 0xe2b48c);
}

}  // namespace

void street(const Sculptor& s, Look look) {
  const auto [shape, halt, wire_ends] = StreetPiece::of(look);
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
}

void vehicle(const Sculptor& s, VehicleKind kind, int make) {
  constexpr std::array<Rgb, 4> kColours{kRed, kBlue, kYellow, kWhite};
  const Rgb colour = kColours[make % kColours.size()];
  const double half = length_of(kind) / 2;
  switch (kind) {
    case VehicleKind::Scooter:
      s.box(Rect::around(0, 0, half, 0.014), 0, 0.035, colour);
      figure(s, 0.025, kIron);
      break;
    case VehicleKind::Car: car(s.at({}, 0, half / 0.155), make); break;
    case VehicleKind::Truck: van(s, half, 0.125, colour, kCream); break;
    case VehicleKind::Bus:
      s.box(Rect::around(0, 0, half, 0.052), 0.012, 0.06, kYellow);
      s.box(Rect::around(0, 0, half, 0.052), 0.06, 0.115,
            {kYellow, {kGlass, {0.05F, 0}, {0.78F, 0.7F}}}, kWhite);
      break;
    case VehicleKind::RefuseTruck: van(s, half, 0.115, kWhite, ribbed(0x2f9c5c, 0.04F)); break;
    case VehicleKind::FireEngine:
      van(s, half, 0.09, kRed, kRed);
      s.box({-half, -0.018, half - 0.06, 0.018}, 0.095, 0.108, kWhite);
      break;
    case VehicleKind::PoliceCar:
      car(s.at({}, 0, half / 0.155), 0);
      s.box(Rect::around(0, 0, half * 0.6, 0.048), 0.02, 0.042, colour_of(Building::PoliceStation));
      break;
    case VehicleKind::Ambulance:
      van(s, half, 0.11, kWhite, kWhite);
      s.flat(Rect::around(-0.035, 0, 0.035, 0.011), 0.112, kRed);
      s.flat(Rect::around(-0.035, 0, 0.011, 0.035), 0.112, kRed);
      break;
    case VehicleKind::Train: rail_car(s.at({}, 0, half / 0.36), make == 0); break;
    case VehicleKind::Walker: figure(s, 0, colour); break;
  }
}

}  // namespace borough::art
