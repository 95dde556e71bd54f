#include <array>
#include <cmath>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

// Each lies in its own part of a tile, so that a wood is even but shows no rows.
Point spot_in_tile(Dice& dice, int index) {
  constexpr std::array<Point, 3> kSpots{{{-0.24, -0.2}, {0.25, 0.2}, {-0.12, 0.28}}};
  return {kSpots[index].x + dice.between(-0.16, 0.16), kSpots[index].y + dice.between(-0.16, 0.16)};
}

void stain(const Sculptor& s, Rgb colour) {
  s.flat(Rect::square(0.5), kLotLevel, colour);
  for (int blot = 0; blot < 3; ++blot) {
    const Point at = spot_in_tile(s.dice(), blot);
    s.cap(oval({at.x * 0.7, at.y * 0.7, kLotLevel}, 0.2, 0.15, 8), darker(colour, 0.1F));
  }
}

void bench(const Sculptor& s) {
  s.box({-0.09, -0.025, 0.09, 0.025}, 0.02, 0.045, 0xb9824e);
  s.box({-0.09, -0.035, 0.09, -0.02}, 0.045, 0.09, 0xb9824e);
}

// A zone's initial, to be read from the south-east.
void initial(const Sculptor& s, Building zone, Rgb colour) {
  const auto line = [&](std::initializer_list<Point> points) { pen_stroke(s, points, colour); };
  if (zone == Building::Residential) {
    line({{-0.5, 1}, {-0.5, -1}, {0.2, -1}, {0.5, -0.75}, {0.5, -0.2}, {0.2, 0.05}, {-0.5, 0.05}});
    line({{0, 0.05}, {0.55, 1}});
  } else if (zone == Building::Commercial) {
    line({{0.55, -0.65},
          {0.25, -1},
          {-0.25, -1},
          {-0.55, -0.55},
          {-0.55, 0.55},
          {-0.25, 1},
          {0.25, 1},
          {0.55, 0.65}});
  } else {
    line({{0, -1}, {0, 1}});
    for (const double y : {-1, 1}) line({{-0.4, y}, {0.4, y}});
  }
}

}  // namespace

void pen_stroke(const Sculptor& s, std::initializer_list<Point> points, Rgb colour) {
  constexpr double kHalfStroke = 0.165;
  const Point* from = points.begin();
  for (const Point* to = from + 1; to != points.end(); from = to++) {
    const double dx = to->x - from->x;
    const double dy = to->y - from->y;
    s.at(*from, std::atan2(dy, dx) * 2 / kPi)
        .flat({0, -kHalfStroke, std::hypot(dx, dy), kHalfStroke}, 0, colour);
  }
  for (const Point joint : points) s.disc(joint, kHalfStroke, colour);
}

void forest(const Sculptor& s, int trees) {
  for (int index = 0; index < trees; ++index) {
    const Point foot = spot_in_tile(s.dice(), index);
    if (s.dice().one_in(4))
      conifer(s, foot, 1.15);
    else
      tree(s, foot, s.dice().between(0.95, 1.45));
  }
}

void park(const Sculptor& s, int variant) {
  constexpr Rgb kPath = 0xeadcb4;
  s.flat(Rect::square(0.5), kLotLevel, mown());
  if (variant == 0) {
    s.flat({-0.4, -0.06, 0.4, 0.06}, kLotLevel, kPath);
    bench(s.at({0.2, -0.13}));
    flower_bed(s, {-0.3, 0.16, 0.3, 0.32});
  } else if (variant == 1) {
    s.disc({0.12, 0.12, kLotLevel}, 0.27, kPath);
    s.disc({0.12, 0.12, kLotLevel}, 0.18, kHedge);
    s.ball({0.12, 0.12, 0.06}, 0.12, 0xf29ab8, true);
  } else if (variant < 5) {
    tree(s, {0.22, 0.2}, 0.85);
    s.ball({-0.22, 0.26, 0.04}, 0.09, kHedge, true);
  }
  tree(s, {-0.2, -0.24}, s.dice().between(0.9, 1.25));
}

void fountain(const Sculptor& s) {
  s.flat(Rect::square(0.5), kLotLevel, paved(kCream));
  s.cylinder({}, 0.4, 0.06, kPavement, kWhite);
  s.disc({0, 0, 0.062}, 0.34, kPool);
  s.lathe({}, {{0.05, 0.06}, {0.04, 0.17}, {0.14, 0.22}, {0, 0.23}}, kWhite);
  s.post({0, 0, 0.2}, 0.45, 0.035, 0xd4f2ff);
  s.vent({0, 0, 0.3}, Plume::Spray, 0.3);
}

void rubble(const Sculptor& s, Rgb stone) {
  Dice& dice = s.dice();
  stain(s, darker(stone, 0.1F));
  heap(s, spot_in_tile(dice, 0), 0.15, stone);
  for (int piece = 0; piece < 8; ++piece) {
    const double size = dice.between(0.03, 0.09);
    const Rgb colour = mix(dice.among<Rgb>({kConcrete, kBrick, kSlate, kCream}), stone, 0.5F);
    s.at({dice.between(-0.36, 0.36), dice.between(-0.36, 0.36)}, dice.between(0, 1))
        .box(Rect::around(0, 0, size, size * 0.7), 0, dice.between(0.03, 0.1), colour);
  }
  s.rod({0.05, 0.2, 0}, {0.3, -0.05, 0.16}, 0.03, darker(kTimber, 0.3F));
}

void radiation(const Sculptor& s) {
  stain(s, 0x77803a);
  trefoil(s);
}

void plot(const Sculptor& s, Building zone, Sides border) {
  const Rgb colour = colour_of(zone);
  const Rgb ground = mix(0xe2e4c8, colour, 0.36F);
  s.flat(Rect::square(0.5), kLotLevel, {darker(ground, 0.07F), {ground, {}, {0.96F, 0.96F}}});
  if (border == 0) initial(s.at({0, 0, kRoadLevel}, -0.5, 0.64), zone, darker(colour, 0.12F));
  for (const Side side : kSides) {
    if ((border & bit_of(side)) == 0) continue;
    const Sculptor edge = s.at({}, static_cast<int>(side));
    edge.flat({-0.5, -0.5, 0.5, -0.46}, kPaintLevel, kPavement);
    edge.flat({-0.5, -0.46, 0.5, -0.38}, kRoadLevel, colour);
    if ((border & bit_of(clockwise_from(side, 1))) != 0)
      edge.post({0.42, -0.42}, 0.16, 0.04, kWhite);
  }
}

void zone_badge(const Sculptor& s, Building zone) {
  const Rgb colour = colour_of(zone);
  s.box(Rect::square(0.5), 0, 0.1, darker(colour, 0.1F), colour);
  const Sculptor top = s.at({0, 0, 0.1});
  if (zone == Building::Residential) {
    top.box(Rect::around(0, 0, 0.32, 0.25), 0, storeys(2), windows(kWhite));
    top.gable(Rect::around(0, 0, 0.32, 0.25), storeys(2), 0.26, kTerracotta, kWhite);
  } else if (zone == Building::Commercial) {
    block(top, Rect::square(0.26), 0, 3, curtain_wall(kWhite, 0x3c8ad8), kWhite, kSteel);
  } else {
    top.box({-0.36, -0.1, 0.36, 0.34}, 0, 0.3, windows(kBrick));
    top.gable({-0.36, -0.1, 0.36, 0.34}, 0.3, 0.14, kSlate, kBrick);
    chimney(top, {0.16, -0.26}, 0.13, 0.95, kConcrete, Plume::Smoke);
  }
}

void green(const Sculptor& s, bool middle) {
  s.flat(Rect::square(0.5), kLotLevel, mown());
  if (middle) {
    s.disc({0, 0, kLotLevel}, 0.36, kCream);
    s.disc({0, 0, kLotLevel}, 0.22, kHedge);
    tree(s, {}, 1.3);
  } else {
    s.loft(ring_of(Rect::square(0.44), kRoadLevel), ring_of(Rect::square(0.4), kRoadLevel),
           darker(kLawn, 0.14F));
  }
}

void wing(const Sculptor& s, Building building, int level) {
  s.flat(Rect::square(0.5), kLotLevel, kPavement);
  const Rect rect = Rect::square(0.4);
  const int floors = 1 + s.dice().below(2) + (building == Building::Industrial ? 0 : level);
  Material walls = windows(mix(kCream, colour_of(building), 0.25F));
  if (building == Building::Residential) walls = windows(s.dice().among({kCream, kBrick}));
  if (building == Building::Commercial) walls = curtain_wall(kWhite, 0x3c7fbe);
  block(s, rect, 0, floors, walls, kWhite, mix(kSteel, colour_of(building), 0.25F));
}

void ruin(const Sculptor& s, Building building) {
  const Rgb wall = mix(0xb8a894, colour_of(building), 0.28F);
  rubble(s, wall);
  for (const int turns : {0, 1}) {
    spaced(-0.4, 0.4, 3, [&](double x) {
      const int floors = s.dice().below(3);
      const Material face{wall, {kIron, {0.27F, kStorey}, {floors > 0 ? 0.45F : 0, 0.5F}}};
      s.at({}, turns).box({x - 0.134, -0.4, x + 0.134, -0.33}, 0,
                          storeys(floors) + s.dice().between(0.04, 0.12), face,
                          darker(wall, 0.35F));
    });
  }
}

}  // namespace borough::art
