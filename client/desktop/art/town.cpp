#include <algorithm>

#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

// A town's buildings, which take one tile each and face south. Levels differ in outline and not
// only in height, so that they can be told apart at a glance.
namespace borough::art {
namespace {

void small_lot(const Sculptor& s, const Material& ground) {
  s.flat(Rect::square(0.5), kLotLevel, kPavement);
  s.flat(Rect::square(0.47), kLotLevel, ground);
}

void pitched_house(const Sculptor& s, Rect rect, int floors, Rgb wall, Rgb roof) {
  const double eaves = storeys(floors);
  const double rise = std::min(rect.width(), rect.depth()) * 0.46;
  s.box(rect, 0, eaves, windows(wall, 0.19F, {0.46F, 0.5F}));
  s.gable(rect, eaves, rise, roof, wall);
  s.box(Rect::around(rect.east - 0.1, rect.y() - 0.05, 0.035, 0.035), eaves, eaves + rise + 0.06,
        kBrick, kIron);
  s.panel(rect.x() - 0.045, rect.x() + 0.045, rect.south, 0, 0.19, darker(roof, 0.25F));
  s.flat({rect.x() - 0.05, rect.south, rect.x() + 0.05, 0.47}, kRoadLevel, kPavement);
}

// A window the width of the shop, under a striped awning.
void awning_and_window(const Sculptor& s, Rect rect, Rgb paint) {
  constexpr int kStripes = 7;
  s.panel(rect.west + 0.04, rect.east - 0.04, rect.south, 0.02, 0.2,
          {kWhite, {0x8fc8e8, {0.16F, 0}, {0.86F, 0.9F}, 0xffe9b0}});
  const double half = rect.width() / kStripes / 2;
  bool painted = true;
  spaced(rect.west, rect.east, kStripes, [&](double x) {
    s.sheet({x - half, rect.south, 0.29}, {x + half, rect.south, 0.29},
            {x + half, rect.south + 0.14, 0.2}, {x - half, rect.south + 0.14, 0.2},
            painted ? paint : kWhite);
    painted = !painted;
  });
}

void parasol(const Sculptor& s, Point foot, Rgb paint) {
  s.post(foot, 0.18, 0.012, kIron);
  s.lathe(foot, {{0.1, 0.16}, {0, 0.22}}, paint);
}

void crates(const Sculptor& s, Point at) {
  s.box(Rect::around(at.x, at.y, 0.055, 0.055), 0, 0.1, coursed(0xc79a5c, 0.035F));
  s.box(Rect::around(at.x + 0.12, at.y + 0.02, 0.045, 0.045), 0, 0.08, coursed(kTimber, 0.035F));
}

void works_door(const Sculptor& s, double x, double y) {
  s.panel(x - 0.1, x + 0.1, y, 0, 0.22, coursed(colour_of(Building::Industrial), 0.04F));
}

void town_home(const Sculptor& s, int level) {
  const Rgb wall = s.dice().among<Rgb>({0xf6dfa6, 0xf4c2a4, kCream, 0xcfe2c4, kWhite, 0xf0b8a8});
  const Rgb roof = s.dice().among<Rgb>({kTerracotta, 0xc4503a, 0xe08448, 0xb0583c});
  small_lot(s, mown());
  if (level == 1) {
    pitched_house(s, {-0.32, -0.26, 0.18, 0.12}, 1, wall, roof);
    tree(s, {0.32, -0.2}, 0.7);
    flower_bed(s, {0.06, 0.26, 0.4, 0.38});
    s.box({-0.42, 0.38, -0.15, 0.43}, 0, 0.06, kHedge);
  } else if (level == 2) {
    pitched_house(s, {-0.38, -0.3, 0.2, 0.2}, 2, wall, roof);
    const Rect wing{0.2, -0.2, 0.42, 0.14};
    s.box(wing, 0, storeys(1), windows(wall, 0.2F));
    s.hip(wing, storeys(1), 0.1, roof);
    s.box({0.02, 0.38, 0.42, 0.43}, 0, 0.06, kHedge);
  } else {
    const Rect rect{-0.37, -0.36, 0.37, 0.26};
    s.box(rect, 0, storeys(3), windows(wall, 0.185F, {0.5F, 0.56F}));
    s.box(rect.inset(-0.012), 0, 0.06, darker(wall, 0.25F));
    s.box(rect.inset(-0.02), storeys(3) - 0.03, storeys(3), kWhite);
    s.hip(rect, storeys(3), 0.24, roof);
    on_each_side(s, rect, [&](const Sculptor& side, double /*half*/, double out) {
      for (const int floor : {1, 2})
        side.box({-0.16, out, 0.16, out + 0.07}, storeys(floor) - 0.02, storeys(floor) + 0.06,
                 kWhite, kCream);
    });
    porch(s, 0, rect.south, roof);
  }
}

void town_shop(const Sculptor& s, int level) {
  const Rgb paint = s.dice().among<Rgb>({kRed, kBlue, 0x2f9e8f, 0x8a56c2});
  const Rgb wall = s.dice().among<Rgb>({0xdcebf7, 0xbfd9f2, kWhite});
  const Rgb blue = colour_of(Building::Commercial);
  small_lot(s, paved(kPavement, 0.157F));
  const Rect rect = level == 1 ? Rect{-0.38, -0.28, 0.16, 0.18} : Rect{-0.39, -0.36, 0.39, 0.26};
  s.box(rect, 0, 0.32, windows(wall, 0.26F, {0.7F, 0.5F}));
  awning_and_window(s, rect, paint);
  if (level == 1) {
    parapet(s, rect, 0.32, blue, lighter(blue, 0.45F));
    s.box({-0.28, 0.1, 0.06, 0.13}, 0.32, 0.46, paint);
    parasol(s, {0.32, 0.26}, paint);
    parasol(s, {0.33, -0.06}, kWhite);
    return;
  }
  s.box(rect.inset(-0.015), 0.3, 0.35, blue);
  const Material upper =
      level == 2 ? windows(wall, 0.2F, {0.62F, 0.56F}) : curtain_wall(kWhite, 0x3c8ad8);
  const double top = block(s, rect, 0.35, level == 2 ? 1 : 3, upper, blue, lighter(blue, 0.45F));
  s.box({-0.26, -0.24, -0.04, -0.06}, top, top + 0.1, ribbed(kSteel, 0.04F));
  s.box({-0.24, 0.14, 0.24, 0.17}, top, top + 0.17, paint);
  if (level == 3) aerial(s, {0.22, -0.2, top}, 0.35);
}

void town_workshop(const Sculptor& s, int level) {
  const Rgb wall = s.dice().among<Rgb>({kBrick, 0xa8705a, 0xc98a58});
  const Rgb roof = s.dice().among<Rgb>({0xe0b040, 0xd9a22e});
  small_lot(s, paved(kGravel, 0.47F));
  const Rect rect = level == 1 ? Rect{-0.36, -0.22, 0.16, 0.16} : Rect{-0.41, -0.24, 0.41, 0.26};
  const double eaves = level == 3 ? storeys(2) : 0.3;
  s.box(rect, 0, eaves, windows(wall, 0.2F, {0.6F, 0.45F}));
  const double half_bay = rect.width() / level / 2;
  spaced(rect.west, rect.east, level, [&](double x) {
    s.gable({x - half_bay, rect.north, x + half_bay, rect.south}, eaves, 0.15, roof, wall);
  });
  works_door(s, rect.x() - 0.1, rect.south);
  crates(s, {0.2, 0.37});
  if (level == 1) heap(s, {0.32, 0}, 0.13, kSlate);
  if (level > 1) tank(s, {0.3, -0.35}, 0.1, 0.12 * level, kSteel);
  // Square and of brick, so that it is not taken for a plant's.
  const double top = eaves + 0.22 + 0.1 * level;
  s.box(Rect::around(-0.27, -0.33, 0.055, 0.055), 0, top, coursed(darker(wall, 0.15F)), kIron);
  s.vent({-0.27, -0.33, top}, Plume::Smoke, 0.06 + 0.015 * level);
}

void town_plant(const Sculptor& s) {
  const Rgb orange = colour_of(Building::CoalPlant);
  small_lot(s, paved(0x9c968c, 0.47F));
  const Material tall_windows{0x9c5440, {0x40505c, {0.15F, 0}, {0.42F, 0.7F}, 0xe8b860, true}};
  block(s, {-0.42, -0.16, 0.14, 0.24}, 0, 2, tall_windows, orange, kSlate);
  for (const double x : {-0.29, 0.01}) chimney(s, {x, -0.31}, 0.115, 1.4, kPavement, Plume::Smoke);
  heap(s, {0.31, -0.28}, 0.15, 0x35343a);
  for (const double y : {0.04, 0.3}) {
    s.box(Rect::around(0.31, y, 0.09, 0.08), 0, 0.15, ribbed(0x7c9490, 0.03F));
    s.post({0.31, y, 0.15}, 0.44, 0.018, kWhite);
  }
  s.rod({0.31, -0.04, 0.44}, {0.31, 0.38, 0.44}, 0.03, orange);
}

// As on the demand bars.
void town_initial(const Sculptor& s, Building zone) {
  const Rgb ink = darker(colour_of(zone), 0.12F);
  if (zone == Building::Residential) {
    for (const double x : {-0.55, 0.55}) pen_stroke(s, {{x, -1}, {x, 1}}, ink);
    pen_stroke(s, {{-0.55, 0}, {0.55, 0}}, ink);
  } else if (zone == Building::Commercial) {
    pen_stroke(s,
               {{0.55, -0.75},
                {0.25, -1},
                {-0.25, -1},
                {-0.55, -0.7},
                {-0.5, -0.25},
                {0.5, 0.25},
                {0.55, 0.7},
                {0.25, 1},
                {-0.25, 1},
                {-0.55, 0.75}},
               ink);
  } else {
    pen_stroke(s, {{-0.95, -0.9}, {-0.5, 0.9}, {0, -0.5}, {0.5, 0.9}, {0.95, -0.9}}, ink);
  }
}

}  // namespace

void town_building(const Sculptor& s, Building building, int level) {
  if (building == Building::Residential)
    town_home(s, level);
  else if (building == Building::Commercial)
    town_shop(s, level);
  else if (building == Building::Industrial)
    town_workshop(s, level);
  else
    town_plant(s);
}

void town_plot(const Sculptor& s, Building zone) {
  const Rgb colour = colour_of(zone);
  s.flat(Rect::square(0.47), kLotLevel, colour);
  s.flat(Rect::square(0.42), kLotLevel, mix(0xe2e4c8, colour, 0.36F));
  for (const Point corner : ring_of(Rect::square(0.42), 0)) s.post(corner, 0.12, 0.035, kWhite);
  town_initial(s.at({0, 0, kRoadLevel}, -0.5, 0.21), zone);
}

}  // namespace borough::art
