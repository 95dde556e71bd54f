#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

void switchyard(const Sculptor& s, Rect rect) {
  s.flat(rect, kRoadLevel, kGravel);
  spaced(rect.west, rect.east, 3, [&](double x) {
    s.box(Rect::around(x, rect.y(), 0.11, 0.14), 0, 0.2, ribbed(0x7c9490, 0.04F));
    s.post({x, rect.y(), 0.2}, 0.55, 0.02, kWhite);
  });
  for (const double x : {rect.west, rect.east}) s.post({x, rect.y()}, 0.58, 0.04, kSteel);
  s.rod({rect.west, rect.y(), 0.56}, {rect.east, rect.y(), 0.56}, 0.04, kSteel);
}

void cooling_tower(const Sculptor& s, Point foot) {
  s.lathe(foot, {{0.8, 0}, {0.77, 0.14}}, ribbed(kSlate));
  s.lathe(foot, {{0.78, 0.14}, {0.63, 0.6}, {0.53, 1.05}, {0.49, 1.45}, {0.5, 1.75}}, 0xe8e6e0);
  s.lathe(foot, {{0.5, 1.75}, {0.52, 1.9}}, 0xe8792a);
  s.lathe(foot, {{0.52, 1.9}, {0.54, 2.02}, {0.49, 2.02}}, kWhite);
  s.lathe(foot, {{0.49, 2.02}, {0.44, 1.4}, {0, 1.4}}, kSteel);
  s.vent({foot.x, foot.y, 1.95}, Plume::Steam, 0.4);
}

void gantry_crane(const Sculptor& s, Rgb paint) {
  for (const Point leg : ring_of(Rect::around(0, 0, 0.24, 0.3), 0)) s.post(leg, 1.15, 0.065, paint);
  for (const double x : {-0.24, 0.24}) s.rod({x, -0.3, 0.35}, {x, 0.3, 1.1}, 0.04, paint);
  for (const double y : {-0.3, 0.3}) s.box({-0.27, y - 0.035, 0.27, y + 0.035}, 1.08, 1.16, paint);
  s.box({-0.07, -0.7, 0.07, 1.15}, 1.16, 1.26, paint);
  s.box({-0.15, -0.65, 0.15, -0.25}, 1.26, 1.44, kWhite);
  s.post({0, 0.25, 1.2}, 1.85, 0.055, paint);
  for (const double y : {-0.6, 1.05}) s.rod({0, 0.25, 1.85}, {0, y, 1.26}, 0.02, kWhite);
  s.post({0, 0.75, 0.7}, 1.16, 0.015, kIron);
  containers(s, {-0.2, 0.67, 0.55}, 1, 1, 1);
}

void runway(const Sculptor& s, double y) {
  s.flat({-2.9, y - 0.45, 2.9, y + 0.45}, kRoadLevel, darker(kAsphalt, 0.12F));
  s.flat({-2.1, y - 0.022, 2.1, y + 0.022}, kPaintLevel,
         {kAsphalt, {kWhite, {0.5F, 0}, {0.6F, 1}}});
  for (const double side : {-1, 1}) {
    s.flat(Rect::around(0, y + side * 0.41, 2.85, 0.012), kPaintLevel, kWhite);
    s.flat(Rect::around(side * 2.55, y, 0.22, 0.35), kPaintLevel,
           {kAsphalt, {kWhite, {0, 0.117F}, {1, 0.55F}}});
    s.flat(Rect::around(side * 2.2, y - 0.85, 0.22, 0.4), kRoadLevel, kAsphalt);
    s.vent({side * 2.85, y, 0.05}, Plume::Beacon, 0.06);
  }
}

}  // namespace

void coal_plant(const Sculptor& s) {
  constexpr Rgb kWall = 0x9c5440;
  constexpr Rgb kCoal = 0x35343a;
  const Material tall_windows{kWall, {0x40505c, {0.3F, 0}, {0.42F, 0.7F}, 0xe8b860, true}};
  lot(s, 4, paved(0x9c968c, 0.8F));
  const Rect boilers{-1.7, -1.15, 0.8, -0.1};
  const Rect turbines{-1.7, -0.1, 0.8, 0.75};
  roof_clutter(s, boilers, block(s, boilers, 0, 5, tall_windows, kCream, kSlate));
  s.box(turbines, 0, 0.7, tall_windows);
  s.gable(turbines, 0.7, 0.25, kSlate, kWall);
  spaced(-1.8, 0.9, 3,
         [&](double x) { chimney(s, {x, -1.52}, 0.25, 3.1, kPavement, Plume::Smoke); });
  s.flat({0.95, -1.3, 1.9, 1.85}, kRoadLevel, lighter(kCoal, 0.15F));
  heap(s, {1.38, 1.25}, 0.55, kCoal);
  heap(s, {1.42, 0.4}, 0.46, kCoal);
  s.rod({1.42, 0.4, 0.25}, {1.3, -0.7, 1.05}, 0.13, kYellow);
  s.box({0.8, -1, 1.55, -0.55}, 0, 1.2, ribbed(kSteel));
  switchyard(s, {-1.6, 1.1, 0.3, 1.75});
}

void nuclear_plant(const Sculptor& s) {
  lot(s, 4, paved(kPavement, 0.8F));
  for (const double x : {-0.95, 0.95}) cooling_tower(s, {x, -1});
  s.cylinder({-1.05, 0.95}, 0.66, 0.7, kWhite, kWhite);
  s.cylinder({-1.05, 0.95, 0.52}, 0.675, 0.64, kYellow, kYellow);
  s.ball({-1.05, 0.95, 0.68}, 0.645, kWhite);
  const Rect hall{-0.4, 0.2, 1.7, 1.15};
  const double top =
      block(s, hall, 0, 2, curtain_wall(kWhite, 0x3a8c9c, {1, 0.4F}), 0x3a8c9c, kSteel);
  trefoil(s.at({0.75, hall.y(), top + 0.004}, 0, 1.2));
  switchyard(s, {0, 1.35, 1.7, 1.85});
}

void seaport(const Sculptor& s) {
  s.box(Rect::square(2), 0, 0.06, kSlate, paved(kConcrete, 0.8F));
  const Sculptor quay = s.at({0, 0, 0.06});
  quay.flat({-2, 1.88, 2, 1.97}, kLotLevel, {kIron, {kYellow, {0.2F, 0}, {0.5F, 1}}});
  for (const double x : {-1, 1}) gantry_crane(quay.at({x * 0.95, 1.45}), x < 0 ? kRed : 0xf29a2e);
  containers(quay, {-1.8, -0.35}, 4, 5, 3);
  containers(quay, {0.45, -0.1}, 3, 4, 2);
  const Rect warehouse{-1.8, -1.8, 0.6, -0.75};
  quay.box(warehouse, 0, 0.5, ribbed(kWhite));
  quay.gable(warehouse, 0.5, 0.26, 0x2f6c9c, kWhite);
  lorry(quay.at({0.2, 0.3}, 1), kBlue, kRed);
  for (const double x : {-1, 1}) quay.lamp({x * 0.9, 0.8, 1}, kStreetLight, 1.3);
  const Point light{1.4, -1.3};
  quay.lathe(light, {{0.28, 0}, {0.16, 1.5}}, {kWhite, {kRed, {0, 0.5F}, {1, 0.5F}}});
  quay.cylinder({light.x, light.y, 1.5}, 0.23, 1.55, kIron, kIron);
  quay.cylinder({light.x, light.y, 1.55}, 0.12, 1.74, glowing(0xffe98c), kRed);
  quay.lathe(light, {{0.17, 1.74}, {0, 1.92}}, kRed);
}

void airport(const Sculptor& s) {
  lot(s, 6, mown(0x9ccb6c));
  s.flat({-2.85, -1.7, 2.85, 1.15}, kRoadLevel, paved(kConcrete, 0.7F));
  s.flat({-2.2, 0.85, 2.2, 0.88}, kPaintLevel, kYellow);
  runway(s, 2.3);
  spaced(-2.8, 2.8, 12, [&](double x) {
    for (const double y : {1.9, 2.7}) s.lamp({x, y, 0.02}, 0x78b4ff, 0, 0.022);
  });
  for (const double x : {-1.6, 0.3}) s.lamp({x, -0.3, 1}, mix(kFloodlight, 0, 0.3F), 1.5);
  const Rect terminal{-2.6, -2.3, 0.7, -1.2};
  s.box(terminal, 0, storeys(2), curtain_wall(kWhite, 0x48a0d8));
  s.vault(terminal.inset(-0.08), storeys(2), 0.3, coursed(kWhite, 0.3F), 0x78bce4);
  for (const double x : {-1.85, -0.2}) {
    s.box({x + 0.18, -1.2, x + 0.32, -0.6}, 0.12, 0.27, kPavement);
    plane(s.at({x, -0.15, 0.17}, 3, 0.82));
  }
  car_park(s, {-2.6, -2.88, 0.7, -2.46});
  const Point tower{1.35, -1.95};
  s.lathe(tower, {{0.26, 0}, {0.16, 0.7}, {0.16, 1.6}, {0.36, 1.8}}, kWhite);
  s.lathe(tower, {{0.33, 1.8}, {0.41, 2.06}}, 0x2c6c9c);
  s.lathe(tower, {{0.45, 2.06}, {0.44, 2.11}, {0, 2.22}}, kRed);
  aerial(s, {tower.x, tower.y, 2.2}, 0.45);
  const Rect hangar{1.55, -1.3, 2.75, 0.1};
  s.box(hangar, 0, 0.3, ribbed(kSteel));
  s.vault(hangar, 0.3, 0.42, coursed(0xc8d0d8, 0.15F), kSteel);
  s.panel(1.75, 2.55, hangar.south, 0, 0.48, kIron);
  s.cylinder({2.35, -2.35}, 0.12, 0.5, kSteel, kSteel);
  s.ball({2.35, -2.35, 0.68}, 0.26, kWhite);
}

}  // namespace borough::art
