#include <algorithm>
#include <array>

#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

// Wealth shows in the materials: sooty brick and concrete, then warm brick, then painted render
// under tiles, and last white stone among lawns and pools.
struct HomeStyle {
  Rgb wall = 0, trim = 0, roof = 0, deck = 0;
  int wealth = 0;

  HomeStyle(Dice& dice, int value_class) : wealth(value_class) {
    if (wealth == 0) {
      wall = dice.among<Rgb>({0xa87864, 0xb8b0a4, 0xa08c7c, 0xbca484});
      roof = dice.among<Rgb>({0x747278, 0x85766a});
      trim = darker(wall, 0.15F);
      deck = 0x7c7a7c;
    } else if (wealth == 1) {
      wall = dice.among<Rgb>({0xc4694c, 0xd68f5e, 0xb5574a, 0xdcb078});
      roof = dice.among<Rgb>({kSlate, 0x8a5444, 0x55606e});
      trim = kCream;
      deck = 0x958a82;
    } else if (wealth == 2) {
      wall = dice.among<Rgb>({0xf6dfa6, 0xf4c2a4, kCream, 0xcfe2c4, 0xf0b8a8});
      roof = dice.among<Rgb>({kTerracotta, 0xb85c48, 0xd88c58, 0x7c8494});
      trim = kWhite;
      deck = 0xcf9878;
    } else {
      wall = dice.among<Rgb>({kWhite, 0xfbf0dc, 0xf0ece8});
      roof = dice.among<Rgb>({0x4fa898, 0x41608c, 0x3f8f94});
      trim = 0xffffff;
      deck = kLawn;
    }
  }

  Material facade() const {
    return wealth == 3 ? windows(wall, 0.3F, {0.7F, 0.62F}) : windows(wall, 0.25F, {0.46F, 0.52F});
  }
  Material ground() const { return wealth == 0 ? Material(0xa9ad80) : mown(); }
};

void balconies(const Sculptor& s, Rect rect, double bottom, int floors, const HomeStyle& style) {
  const Rgb rail = style.wealth == 3 ? 0xa8dce4 : mix(style.trim, style.roof, 0.25F);
  on_each_side(s, rect, [&](const Sculptor& side, double half, double out) {
    const double width = style.wealth == 3 ? half * 0.55 : 0.17;
    spaced(-half, half, style.wealth == 3 || half < 0.6 ? 1 : 2, [&](double x) {
      for (int floor = 1; floor < floors; ++floor) {
        const double z = bottom + storeys(floor);
        side.box({x - width, out, x + width, out + 0.09}, z - 0.02, z + 0.07, rail, style.trim);
      }
    });
  });
}

void pitched_home(const Sculptor& s, Rect rect, int floors, const HomeStyle& style) {
  const double eaves = storeys(floors);
  const double rise = std::min(rect.width(), rect.depth()) * 0.42;
  s.box(rect, 0, eaves, style.facade());
  if (style.wealth >= 2 && !s.dice().one_in(3))
    s.hip(rect, eaves, rise, style.roof);
  else
    s.gable(rect, eaves, rise, style.roof, style.wall);
  s.box(Rect::around(rect.x() + rect.width() / 4, rect.y() - 0.07, 0.04, 0.04), eaves,
        eaves + rise + 0.06, kBrick, kIron);
  s.panel(rect.x() - 0.05, rect.x() + 0.05, rect.south, 0, 0.19, darker(style.roof, 0.2F));
  s.lamp({rect.x(), rect.south + 0.04, 0.2}, mix(kHomeLight, 0, 0.3F), 0.3);
}

// Returns the roof's height.
double flats(const Sculptor& s, Rect rect, double bottom, int floors, const HomeStyle& style) {
  const double top = block(s, rect, bottom, floors, style.facade(), style.trim, style.deck);
  if (style.wealth > 0) balconies(s, rect, bottom, floors, style);
  if (bottom == 0) {
    s.box(rect.inset(-0.012), 0, 0.06, darker(style.wall, 0.25F));
    porch(s, rect.x(), rect.south, style.roof);
  }
  return top;
}

void crown(const Sculptor& s, Rect rect, double z, const HomeStyle& style) {
  if (style.wealth < 2) {
    roof_clutter(s, rect, z);
    if (!s.dice().one_in(3)) water_tank(s, {rect.x() + 0.1, rect.south - 0.2, z});
    return;
  }
  const Rect attic = rect.inset(0.18);
  s.box(attic, z, z + kStorey, style.facade());
  if (style.wealth == 3 && s.dice().one_in(2)) {
    parapet(s, attic, z + kStorey, style.trim, kCream);
    pool(s, attic.inset(0.16), z + kStorey + 0.004);
  } else {
    s.hip(attic, z + kStorey, 0.32, style.roof);
  }
}

void crowned_flats(const Sculptor& s, Rect rect, int floors, const HomeStyle& style) {
  crown(s, rect, flats(s, rect, 0, floors, style), style);
}

// What lies in the open part of a lot.
void yard(const Sculptor& s, Rect rect, const HomeStyle& style) {
  if (style.wealth == 3) {
    pool(s, rect.inset(0.08));
  } else if (style.wealth == 2) {
    flower_bed(s, {rect.west, rect.south - 0.12, rect.east, rect.south});
    trees(s, {rect.west, rect.y()}, {rect.east, rect.y()}, 2);
  } else {
    car_park(s, {rect.west, rect.south - 0.42, rect.east, rect.south});
  }
}

void terraces(const Sculptor& s, const HomeStyle& style, int variant) {
  for (const int turns : {0, 2}) {
    const Sculptor row = s.at({}, turns);
    const int homes = style.wealth == 3 ? 2 : 3;
    const double half = variant % 2 == 0 && style.wealth < 3 ? 0.41 : 1.0 / homes;
    spaced(-1.25, 1.25, homes, [&](double x) {
      row.flat({x - 0.06, 1.1, x + 0.06, 1.46}, kRoadLevel, kPavement);
      pitched_home(row, {x - half, 0.42, x + half, 1.14}, 2, HomeStyle(s.dice(), style.wealth));
    });
  }
  if (style.wealth == 3) pool(s, {-0.4, -0.18, 0.4, 0.18});
  trees(s, {-2, 0}, {2, 0}, style.wealth == 3 || style.wealth == 0 ? 2 : 3, 1.1);
}

void walk_ups(const Sculptor& s, const HomeStyle& style, int variant) {
  const auto range = [&](Rect rect, int floors) {
    if (style.wealth == 0 || variant % 4 == 3)
      crowned_flats(s, rect, floors - (style.wealth >= 2 ? 1 : 0), style);
    else
      pitched_home(s, rect, floors, style);
  };
  range({-1.25, -1.25, 1.25, -0.35}, 4);
  if (variant % 3 == 0) {
    range({-1.25, -0.35, -0.55, 1.15}, 3);
    range({0.55, -0.35, 1.25, 1.15}, 3);
    trees(s, {0, -0.1}, {0, 1.4}, 2);
  } else {
    range({-1.25, variant % 3 == 1 ? -0.35 : 0.05, -0.35, 1.2}, 3 + variant % 2);
    yard(s, {-0.05, 0.55, 1.3, 1.3}, style);
    trees(s, {0, 0.1}, {1.4, 0.1}, 2);
  }
}

void apartments(const Sculptor& s, const HomeStyle& style, int floors, int variant) {
  if (variant % 4 == 0) {
    crowned_flats(s, {-1.15, -1.05, 1.15, 0.1}, floors, style);
    yard(s, {-0.2, 0.6, 1.3, 1.3}, style);
    trees(s, {-1.4, 0.95}, {-0.3, 0.95}, 2);
  } else if (variant % 4 == 1) {
    crowned_flats(s, {-1.25, -1.25, -0.15, -0.05}, floors + 1, style);
    crowned_flats(s, {0.2, -0.2, 1.25, 1}, floors - 2, style);
    yard(s, {-1.3, 0.55, -0.1, 1.3}, style);
    trees(s, {0.2, -0.9}, {1.4, -0.9}, 2);
  } else if (variant % 4 == 2) {
    flats(s, {-1.2, -0.65, 1.2, 0.45}, 0, floors * 2 / 3, style);
    crowned_flats(s, {-0.58, -1.05, 0.58, 0.85}, floors, style);
    for (const double y : {-1.1, 1.05}) trees(s, {-2.1, y}, {2.1, y}, 2, 1);
  } else {
    const double base = flats(s, {-1.2, -1.2, 1.2, 0.8}, 0, 2, style);
    const Rect tower{-0.95, -1, 0.5, 0.35};
    crown(s, tower, flats(s, tower, base, floors - 1, style), style);
    if (style.wealth >= 2) trees(s, {0.87, -1, base}, {0.87, 0.6, base}, 3, 0.65);
    trees(s, {-1.4, 1.2}, {1.4, 1.2}, 4);
  }
}

}  // namespace

void house(const Sculptor& s, int wealth) {
  Dice& dice = s.dice();
  HomeStyle style(dice, wealth);
  if (wealth < 3 && dice.one_in(2))
    style.wall = lighter(dice.among<Rgb>({0x8fb4d0, kCream, 0xe8c070}), 0.2F);
  s.flat(Rect::square(0.5), kLotLevel, style.ground());
  const double half = 0.22 + wealth * 0.025;
  const Rect main{-0.36, -0.3, -0.36 + 2 * half, dice.between(0.08, 0.2)};
  s.flat({main.x() - 0.05, 0, main.x() + 0.05, 0.5}, kRoadLevel, kCream);
  pitched_home(s, main, wealth == 3 || (wealth > 0 && dice.one_in(2)) ? 2 : 1, style);
  if (wealth > 0 && dice.one_in(2)) {
    const Rect garage{main.east, -0.22, 0.42, 0.06};
    s.box(garage, 0, 0.19, style.wall);
    s.hip(garage, 0.19, 0.1, style.roof);
    s.flat({0.22, 0.06, 0.42, 0.5}, kRoadLevel, kPavement);
    car(s.at({0.32, 0.28, kPaintLevel}, 1, 0.9), dice.below(kCarVariants - 3));
  } else {
    tree(s, {0.33, -0.25}, 0.8);
    if (wealth == 3) pool(s, {0.16, 0.26, 0.42, 0.42});
  }
  const Rgb fence =
      wealth < 2 ? mix(kTimber, kWhite, 0.2F + 0.7F * static_cast<float>(wealth)) : kHedge;
  s.box({-0.47, -0.47, 0.47, -0.44}, 0, 0.07, fence);
  s.box({-0.47, -0.44, -0.44, 0.45}, 0, 0.07, fence);
}

void residential(const Sculptor& s, int wealth, int level, int variant) {
  const HomeStyle style(s.dice(), wealth);
  lot(s, 3, style.ground());
  if (level == 1)
    terraces(s, style, variant);
  else if (level == 2)
    walk_ups(s, style, variant);
  else
    apartments(s, style, level == 3 ? 6 : 10 + s.dice().below(3), variant);
}

void landmark(const Sculptor& s, int variant) {
  HomeStyle style(s.dice(), 3);
  style.wall = std::array<Rgb, 3>{kWhite, 0xf3dcb4, 0xeec0a4}[variant];
  const Material shaft =
      lived_in({style.wall, {kGlass, {0.22F, kStorey}, {0.55F, 0.86F}, kSkyInGlass}}, kHomeLight);
  lot(s, 6, mown());
  for (int turns = 0; turns < 4; ++turns) {
    const Sculptor side = s.at({}, turns);
    side.flat({-0.5, 1.9, 0.5, 2.96}, kRoadLevel, paved(kCream));
    pool(side, {-0.18, 2.25, 0.18, 2.8}, kPaintLevel);
    trees(side, {0.7, 2.55}, {2.9, 2.55}, 4, 1.1);
    trees(side, {-2.3, 2.55}, {-0.7, 2.55}, 3, 1.1);
    const Rect wing{-0.62, 0.9, 0.62, 1.7};
    flats(side, wing, storeys(3), 11, style);
    block(side, {-0.45, 0.7, 0.45, 1.35}, storeys(14), 6, shaft, kGold, kLawn);
    tree(side, {1.55, 1.55, storeys(3)}, 1);
  }
  block(s, Rect::square(2), 0, 3, style.facade(), style.trim, kLawn);
  double z = block(s, Rect::square(1.05), storeys(3), 21, shaft, kGold, kCream);
  z = block(s, Rect::square(0.78), z, 4, shaft, kGold, kCream);
  z = block(s, Rect::square(0.52), z, 2, shaft, kGold, kCream);
  if (variant == 1)
    s.lathe({0, 0, z}, {{0.48, 0}, {0.45, 0.25}, {0.3, 0.5}, {0, 0.68}}, kGold);
  else
    s.hip(Rect::square(0.44), z, 1, variant == 0 ? style.roof : kGold);
  aerial(s, {0, 0, z + 0.6}, 1.3);
}

}  // namespace borough::art
