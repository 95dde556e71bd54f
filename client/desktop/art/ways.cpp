#include <bit>
#include <cmath>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/lanes.hpp"
#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

constexpr float kHalfRoad = 0.29F, kHalfPavement = 0.4F, kHalfGauge = 0.1F;
constexpr Rgb kRoadPaint = 0xf1e9c8, kBallast = 0xa2988a, kRailSteel = 0xdfe3e8;
constexpr Rgb kBridgePaint = 0xd8492f, kTrussPaint = 0x3f7f78;

// Visits each way through a piece, with the steps that make it look smooth. Where four sides
// meet, the two ways only cross.
void for_each_course(Sides sides, Sides slanted, auto&& visit) {
  for (const Side entry : kSides) {
    for (const Side exit : kSides) {
      const Sides both = bit_of(entry) | bit_of(exit);
      if (exit <= entry || (sides & both) != both) continue;
      if (is_bend(both) && std::popcount(sides) == 4) continue;
      visit(Course(entry, exit, slanted), is_bend(both) ? 8 : 1);
    }
  }
}

void junction(const Sculptor& s, Sides sides) {
  s.flat(Rect::square(0.5), kLotLevel, kPavement);
  for (const Side side : kSides) {
    if ((sides & bit_of(side)) == 0) continue;
    const Sculptor arm = s.at({}, static_cast<int>(side));
    arm.flat({-kHalfRoad, -0.5, kHalfRoad, kHalfRoad}, kRoadLevel, kAsphalt);
    if (const Side next = clockwise_from(side, 1); (sides & bit_of(next)) != 0)
      ribbon(s, Course(side, next), 6, {-kHalfRoad, kHalfRoad}, kRoadLevel, kAsphalt);
    arm.flat({-0.26, -0.48, 0.26, -0.35}, kPaintLevel,
             {kAsphalt, {0xe4e4e0, {0.104F, 0}, {0.5F, 1}}});
  }
}

void road(const Sculptor& s, Sides sides, Sides slanted) {
  if (std::popcount(sides) > 2) {
    junction(s, sides);
    return;
  }
  for_each_course(sides, slanted, [&](const Course& course, int steps) {
    const float verge = steps == 1 ? 0.5F : kHalfPavement;
    ribbon(s, course, steps, {-verge, verge}, kLotLevel, kPavement);
    ribbon(s, course, steps, {-kHalfRoad - 0.02F, kHalfRoad + 0.02F}, kLotLevel, kSteel);
    ribbon(s, course, steps, {-kHalfRoad, kHalfRoad}, kRoadLevel, kAsphalt);
    for (const float start : {0.125F, 0.625F})
      ribbon(s, course, 1, {-0.013F, 0.013F}, kPaintLevel, kRoadPaint, {start, start + 0.25F});
  });
}

constexpr double kWireTop = 0.78, kWireLow = 0.64, kWireSpread = 0.11;

// Runs north from y = `from`, and is level at the tile's edge, where it meets its other half.
void half_span(const Sculptor& s, double from, double top) {
  constexpr int kSteps = 4;
  for (const double x : {-kWireSpread, kWireSpread}) {
    const auto at = [&](int step) {
      const double left = 1 - static_cast<double>(step) / kSteps;
      return Point{x, -0.5 + (from + 0.5) * left, kWireLow + (top - kWireLow) * left * left};
    };
    for (int step = 0; step < kSteps; ++step) s.rod(at(step), at(step + 1), 0.011, kIron);
  }
}

void pole(const Sculptor& s, double y, double top, Rgb colour) {
  s.post({0, y}, top + 0.05, 0.04, colour);
  s.rod({-0.16, y, top - 0.02}, {0.16, y, top - 0.02}, 0.03, colour);
  for (const double x : {-kWireSpread, kWireSpread}) s.ball({x, y, top}, 0.02, kWhite);
}

// Visits the ends of each piece of a bridge's deck, as (x, height).
void for_each_deck_piece(Sides landings, int pieces, auto&& visit) {
  const auto at = [&](int piece) {
    const float x = static_cast<float>(piece) / static_cast<float>(pieces) - 0.5F;
    return Point{x, 0, deck_height(landings, x)};
  };
  for (int piece = 0; piece < pieces; ++piece) visit(at(piece), at(piece + 1));
}

void deck_strip(const Sculptor& s, Point a, Point b, double north, double south, double lift,
                const Material& material) {
  s.sheet({a.x, north, a.z + lift}, {b.x, north, b.z + lift}, {b.x, south, b.z + lift},
          {a.x, south, a.z + lift}, material);
}

void girders(const Sculptor& s, Point a, Point b, double half_width, Rgb colour) {
  for (const double y : {-half_width, half_width})
    s.sheet({a.x, y, a.z - 0.07}, {b.x, y, b.z - 0.07}, {b.x, y, b.z + 0.035},
            {a.x, y, a.z + 0.035}, colour);
}

constexpr double half_deck_of(std::optional<RoadClass> road) {
  return (road ? half_width_of(*road) + 0.01F : kHalfRoad) + 0.08;
}

void mark_deck(const Sculptor& s, Point a, Point b, RoadClass road) {
  const RoadSpec& spec = spec_of(road);
  const auto line = [&](double y, double half, const Material& paint) {
    deck_strip(s, a, b, y - half, y + half, 0.008, paint);
  };
  const auto dashed = [](Rgb paint) { return Material{kAsphalt, {paint, {0.33F, 0}, {0.5F, 1}}}; };
  if (spec.median)
    line(0, half_median_of(road), kPavement);
  else if (road != RoadClass::Dirt)
    line(0, 0.009, spec.lanes > 1 ? kCentrePaint : dashed(kCentrePaint));
  for (int lane = 1; lane < spec.lanes; ++lane)
    for (const double hand : {-1, 1})
      line(hand * across_lanes(road, static_cast<float>(lane)), 0.007, dashed(kLanePaint));
}

void roadway(const Sculptor& s, Point a, Point b, std::optional<RoadClass> road = {}) {
  const double edge = half_deck_of(road);
  deck_strip(s, a, b, -edge, edge, 0, kPavement);
  deck_strip(s, a, b, 0.08 - edge, edge - 0.08, 0.004,
             road == RoadClass::Dirt ? ribbed(kTimber) : kAsphalt);
  if (road)
    mark_deck(s, a, b, *road);
  else
    deck_strip(s, a, b, -0.013, 0.013, 0.008, {kAsphalt, {kRoadPaint, {0.5F, 0}, {0.5F, 1}}});
  girders(s, a, b, edge, kWhite);
}

void pier(const Sculptor& s, Sides landings, double half_width) {
  s.cap(oval({0, 0, 0.001}, 0.17, half_width + 0.14, 12), 0x9fd8ec);
  s.box(Rect::around(0, 0, 0.07, half_width), 0, deck_height(landings, 0) - 0.03, kConcrete);
}

void bridge_side(const Sculptor& s, BridgePart part, double edge) {
  if (part == BridgePart::Pylon) {
    s.box(Rect::around(0, edge + 0.03, 0.1, 0.09), 0, 0.14, kConcrete);
    s.box(Rect::around(0, edge + 0.03, 0.045, 0.04), 0.14, 1.6, kBridgePaint);
    for (const double z : {1.05, 1.45}) s.box({-0.03, 0, 0.03, edge}, z, z + 0.08, kBridgePaint);
    spaced(-2.2, 2.2, 8, [&](double x) {
      s.rod({0, edge, 1.05 + std::abs(x) / 4}, {x, edge, kDeckHeight}, 0.013, kWhite);
    });
  } else if (part == BridgePart::Arch) {
    const auto bow = [edge](double x) { return Point{x, edge, 0.46 - 1.8 * x * x}; };
    spaced(-0.5, 0.5, 8, [&](double x) {
      s.rod(bow(x - 0.07), bow(x + 0.07), 0.04, kBridgePaint);
      s.post({x, edge, 0.05}, bow(x).z, 0.012, kWhite);
    });
  } else if (part == BridgePart::RaisedLeaf) {
    const Rect tower = Rect::around(0.25, edge + 0.11, 0.17, 0.12);
    s.box(tower, 0, storeys(3), windows(kCream));
    s.hip(tower, storeys(3), 0.2, kBridgePaint);
  }
}

}  // namespace

void ribbon(const Sculptor& s, const Course& course, int steps, Vec2 edges, double z,
            const Material& material, Vec2 stretch) {
  const auto at = [&](int step, float aside) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    return point_of(course.at(between(stretch.x, stretch.y, share), aside).point, z);
  };
  for (int step = 0; step < steps; ++step)
    s.face(at(step, edges.x), at(step + 1, edges.x), at(step + 1, edges.y), at(step, edges.y),
           material);
}

void track(const Sculptor& s, Sides sides, Sides slanted, bool ballasted) {
  for_each_course(sides, slanted, [&](const Course& course, int steps) {
    if (ballasted) ribbon(s, course, steps, {-0.25F, 0.25F}, kRoadLevel, kBallast);
    const Material sleepers{kBallast, {0x5e4634, {0.11F, 0}, {0.5F, 1}}};
    ribbon(s, course, steps, {-0.17F, 0.17F}, 0.011, sleepers);
    for (const float rail : {-kHalfGauge, kHalfGauge}) {
      ribbon(s, course, steps, {rail - 0.022F, rail + 0.022F}, 0.014, kIron);
      ribbon(s, course, steps, {rail - 0.011F, rail + 0.011F}, 0.02, kRailSteel);
    }
  });
}

void ways(const Sculptor& s, Sides road_sides, Sides rail, Sides slanted, int variant) {
  if (road_sides != 0) road(s, road_sides, slanted);
  if (rail != 0) track(s, rail, slanted, road_sides == 0);
  if (road_sides != kEastWest && road_sides != kNorthSouth) return;
  const Sculptor along = s.at({}, (road_sides == kEastWest ? 0 : 1) + (variant < 2 ? 0 : 2));
  if (rail != 0) {
    for (const int turns : {0, 2}) {
      along.at({}, turns).post({-0.34, 0.36}, 0.12, 0.05, kWhite);
      along.at({}, turns).rod({-0.34, 0.36, 0.1}, {-0.34, 0.2, 0.42}, 0.028, kRed);
    }
  } else if (variant % 2 != 0) {
    street_lamp(along, kHalfRoad, 0.42, kStreetLight);
  }
}

void wires(const Sculptor& s, Sides sides, Sides ends, WireGround ground) {
  const Sides crossed = sides ^ (kEastWest | kNorthSouth);
  if (ground == WireGround::Road) road(s, crossed, 0);
  if (ground == WireGround::Rail) track(s, crossed, 0, true);
  if (ground == WireGround::Water) s.cylinder({}, 0.13, 0.07, kConcrete, kPavement);
  const bool overhead = ground >= WireGround::Road;
  const Rgb colour = ground == WireGround::Water ? kSteel : kTimber;
  for (const Side side : kSides) {
    if ((sides & bit_of(side)) == 0) continue;
    const Sculptor arm = s.at({}, static_cast<int>(side));
    const bool ends_here = (ends & bit_of(side)) != 0;
    if (overhead) {
      half_span(arm, 0, kWireLow - 0.04);
      if (ends_here) pole(arm, -0.46, kWireLow, colour);
      continue;
    }
    pole(arm, 0, kWireTop, colour);
    if (!ends_here) {
      half_span(arm, 0, kWireTop);
      continue;
    }
    arm.box(Rect::around(0, -0.42, 0.08, 0.05), 0, 0.13, kSteel);
    for (const double x : {-kWireSpread, kWireSpread})
      arm.rod({x, 0, kWireTop}, {x / 3, -0.42, 0.13}, 0.011, kIron);
  }
}

void street_lamp(const Sculptor& s, double half_width, double height, Rgb light) {
  const double foot = half_width + 0.07;
  const Point head{0, foot - height / 3, height + 0.02};
  s.post({0, foot}, height, height / 22, kSlate);
  s.rod({0, foot, height}, {0, head.y, height + 0.03}, height / 24, kSlate);
  s.ball(head, height / 17, 0xfff4c0);
  s.lamp(head, light, 0.6 + half_width);
  s.lamp(head, kOfficeLight, 0, 0.024);
}

void road_bridge(const Sculptor& s, Sides landings, BridgePart part,
                 std::optional<RoadClass> road) {
  const double edge = half_deck_of(road);
  const double top = deck_height(0, 0);
  if (part == BridgePart::RaisedLeaf) {
    roadway(s, {-0.5, 0, top}, {0.3, 0, top});
    roadway(s, {0.3, 0, top}, {0.85, 0, top + 1.4});
  } else {
    for_each_deck_piece(landings, landings == 0 ? 1 : 6,
                        [&](Point a, Point b) { roadway(s, a, b, road); });
  }
  if (part != BridgePart::Arch) pier(s, landings, edge - 0.01);
  if (road && part == BridgePart::Span)
    street_lamp(s.at({0, 0, deck_height(landings, 0)}), edge - 0.08, 0.3,
                mix(kStreetLight, 0, 0.5F));
  bridge_side(s, part, edge + 0.02);
  // A leaf is not the same at both ends, so its other tower is moved over and not turned.
  bridge_side(part == BridgePart::RaisedLeaf ? s.at({0, -1}) : s.at({}, 2), part, edge + 0.02);
}

void rail_bridge(const Sculptor& s, Sides landings) {
  constexpr double kHalf = 0.24;
  constexpr double kTruss = 0.34;
  pier(s, landings, kHalf + 0.04);
  for_each_deck_piece(landings, landings == 0 ? 2 : 4, [&](Point a, Point b) {
    deck_strip(s, a, b, -kHalf, kHalf, 0, {kIron, {0x8a6a4c, {0.11F, 0}, {0.55F, 1}}});
    for (const double y : {-kHalfGauge, kHalfGauge})
      deck_strip(s, a, b, y - 0.013, y + 0.013, 0.012, kRailSteel);
    girders(s, a, b, kHalf, kTrussPaint);
    if (landings != 0) return;
    for (const double y : {-kHalf, kHalf}) {
      const Point peak{(a.x + b.x) / 2, y, a.z + kTruss};
      s.rod({a.x, y, a.z}, peak, 0.028, kTrussPaint);
      s.rod({b.x, y, b.z}, peak, 0.028, kTrussPaint);
      s.rod({a.x, y, peak.z}, {b.x, y, peak.z}, 0.035, kTrussPaint);
    }
  });
}

void mast(const Sculptor& s) {
  constexpr int kBays = 5;
  s.flat(Rect::square(0.42), kLotLevel, paved(kConcrete));
  const auto corner = [](int bay, int side) {
    const double half = 0.24 - bay * 0.042;
    return Point{side * half, half, bay * 0.32};
  };
  for (int piece = 0; piece < 4 * kBays; ++piece) {
    const int bay = piece / 4;
    const Rgb paint = bay % 2 == 0 ? kRed : kWhite;
    const Sculptor side = s.at({}, piece % 4);
    side.rod(corner(bay, 1), corner(bay + 1, 1), 0.035, paint);
    side.rod(corner(bay, -1), corner(bay + 1, 1), 0.018, paint);
  }
  s.ball({0.08, 0.1, 1.2}, 0.09, kWhite);
  aerial(s, {0, 0, 1.6}, 0.4);
}

}  // namespace borough::art
