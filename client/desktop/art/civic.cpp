#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

// Not red: a red cross on white is a protected emblem.
constexpr Rgb kMedicalGreen = 0x14a860;

void medical_cross(const Sculptor& s, double y, double z, double size) {
  s.panel(-size, size, y, z - size / 3, z + size / 3, glowing(kMedicalGreen));
  s.panel(-size / 3, size / 3, y, z - size, z + size, glowing(kMedicalGreen));
}

void pitch(const Sculptor& s) {
  const Material turf{0x56b04a, {0x68c058, {0.25F, 0}, {0.5F, 1}}};
  const auto outline = [&](const Ring& ring, const Ring& inner) { s.loft(ring, inner, kWhite); };
  const auto mark = [&](Rect rect) {
    outline(ring_of(rect, 0.012), ring_of(rect.inset(0.018), 0.012));
  };
  s.flat(Rect::around(0, 0, 0.98, 0.62), kPaintLevel, turf);
  for (const double x : {-0.91, 0.91}) s.box(Rect::around(x, 0, 0.03, 0.1), 0, 0.08, kWhite);
  for (const Rect rect : {Rect{-0.9, -0.54, 0.009, 0.54},
                          {-0.009, -0.54, 0.9, 0.54},
                          {-0.9, -0.25, -0.62, 0.25},
                          {0.62, -0.25, 0.9, 0.25}})
    mark(rect);
  outline(oval({0, 0, 0.012}, 0.18, 0.18), oval({0, 0, 0.012}, 0.162, 0.162));
}

}  // namespace

void hospital(const Sculptor& s) {
  const Material ward = curtain_wall(kWhite, 0x58b4c4, {0.8F, 0.5F});
  lot(s, 3, mown());
  s.flat({-1.4, 0.5, 1.4, 1.45}, kRoadLevel, kAsphalt);
  block(s, {-1.3, -1, 1.3, 0.3}, 0, 3, ward, kWhite, 0xc4d4d8);
  const Rect tower{-0.55, -1.15, 0.55, 0.45};
  block(s, tower, 0, 5, ward, kWhite, kWhite);
  s.box(tower, storeys(5), 2.05, kWhite);
  on_each_side(s, tower, [](const Sculptor& side, double, double out) {
    medical_cross(side, out, 1.72, 0.26);
  });
  helipad(s, {0, tower.y(), 2.05}, 0.48, kMedicalGreen);
  s.box({-0.45, 0.45, 0.45, 0.85}, 0.27, 0.33, kMedicalGreen, kWhite);
  for (const double x : {-0.95, 0.95}) {
    roof_clutter(s, Rect::around(x, -0.35, 0.38, 0.6), storeys(3));
    lorry(s.at({x, 1, kPaintLevel}, 1, 0.9), kYellow, kWhite);
  }
}

void church(const Sculptor& s) {
  constexpr Rgb kStone = 0xe6dac0;
  const Rgb roof = s.dice().among<Rgb>({0x5a6684, 0x9c4c3c});
  const Material lancets =
      lit_up({kStone, {0x4a4c9c, {0.3F, 0}, {0.32F, 0.58F}, 0xd06a8c, true}}, 0xc88038);
  lot(s, 3, mown());
  s.flat({-0.2, 0.9, 0.2, 1.46}, kRoadLevel, paved(kCream));
  for (const Rect hall : {Rect{-0.42, -1.2, 0.42, 0.55}, {-0.95, -0.8, 0.95, -0.15}}) {
    s.box(hall, 0, 0.68, lancets);
    s.gable(hall, 0.68, 0.48, roof, kStone);
  }
  const Rect tower = Rect::around(0, 0.72, 0.26, 0.26);
  s.box(tower, 0, 1.25, kStone);
  s.box(tower, 1.25, 1.65, {kStone, {kIron, {0.26F, 0}, {0.42F, 0.65F}}});
  s.panel(-0.11, 0.11, tower.south, 0, 0.38, kTimber);
  s.hip(tower, 1.65, 1.05, 0x58a898);
  s.lamp({0, 0.72, 1.5}, mix(kHomeLight, 0, 0.25F), 0.8);
  s.post({0, 0.72, 2.6}, 3.05, 0.04, kGold);
  s.rod({-0.13, 0.72, 2.9}, {0.13, 0.72, 2.9}, 0.04, kGold);
  spaced(0.1, 1.3, 4, [&](double y) {
    for (const double x : {0.8, 1.15}) s.box(Rect::around(x, y, 0.05, 0.018), 0, 0.11, kPavement);
  });
  for (const Point foot : {Point{-1.05, 0.4}, {-1.1, -1.15}, {1.1, -1.15}}) conifer(s, foot);
  tree(s, {-0.9, 1.05}, 1.1);
}

void fire_station(const Sculptor& s) {
  constexpr Rgb kWall = 0xd9543f;
  lot(s, 3, mown());
  s.flat({-1.35, 0, 0.7, 1.46}, kRoadLevel, paved(kConcrete, 0.6F));
  const Rect hall{-1.3, -1.05, 0.65, 0.2};
  s.box(hall, 0, 0.45, kWall);
  s.box(hall.inset(-0.02), 0.42, 0.47, kWhite);
  s.box(hall, 0.47, 0.76, windows(kWall));
  s.hip(hall, 0.76, 0.34, 0xd8503c);
  spaced(hall.west, hall.east, 3, [&](double x) {
    s.panel(x - 0.24, x + 0.24, hall.south, 0, 0.38, coursed(kWhite));
    s.at({0, hall.north}, 2).panel(-x - 0.24, -x + 0.24, 0, 0, 0.38, coursed(kWhite));
    const Sculptor engine = s.at({x, s.dice().between(0.65, 1.05), kPaintLevel}, 1, 1.35);
    lorry(engine, kRed, kRed);
    engine.box({-0.22, -0.03, 0.16, 0.03}, 0.2, 0.22, kWhite, ribbed(kWhite, 0.04F));
  });
  const Rect tower{0.65, -0.75, 1.25, -0.15};
  s.box(tower, 0, 1.5, windows(kWall, 0.6F, {0.25F, 0.5F}));
  s.box(tower.inset(-0.03), 1.5, 1.8, {kWhite, {kIron, {0.3F, 0}, {0.6F, 0.6F}}});
  s.hip(tower.inset(-0.03), 1.8, 0.3, kRed);
  s.vent({tower.x(), tower.y(), 2.14}, Plume::Beacon, 0.08);
  s.lamp({hall.x(), 0.5, 0.45}, kStreetLight, 1.15);
  tree(s, {1.1, 0.9});
}

void police_station(const Sculptor& s) {
  constexpr Rgb kNavy = 0x27449c;
  lot(s, 3, paved(kPavement));
  const Rect main{-1.2, -1.15, 1.2, 0.15};
  s.box(main, 0, storeys(3), windows(0xe4eaf2));
  s.box(main.inset(-0.02), 0.81, 0.9, {kWhite, {kNavy, {0.2F, 0}, {0.5F, 1}}});
  s.box(main.inset(-0.02), 0.9, 0.99, {kNavy, {kWhite, {0.2F, 0}, {0.5F, 1}}}, 0x3458b8);
  for (int point = 0; point < 5; ++point)
    s.at({-0.4, -0.5, 0.995}, point * 0.8)
        .face({}, {0.17, -0.124}, {0.54, 0}, {0.17, 0.124}, kGold);
  s.box({0.4, -0.9, 1, -0.2}, 0.99, 1.3, windows(kNavy), kWhite);
  aerial(s, {0.7, -0.55, 1.3}, 0.9);
  spaced(-0.5, 0.5, 4, [&](double x) { s.post({x, 0.42}, 0.5, 0.07, kWhite); });
  s.gable({-0.5, -0.55, 0.5, 0.48}, 0.5, 0.22, kNavy, kWhite);
  s.flat({-1.35, 0.8, 1.35, 1.42}, kRoadLevel, kAsphalt);
  s.lamp({0, 0.7, 0.45}, mix(kFloodlight, 0, 0.3F), 1.1);
  spaced(-1.2, 1.2, 4, [&](double x) {
    const Sculptor patrol = s.at({x, 1.1, kPaintLevel}, 1, 1.2);
    car(patrol, 0);
    patrol.box({-0.04, -0.05, 0, 0.05}, 0.125, 0.15, glowing(0x2a78ff));
  });
  flag(s, {1.05, 0.5}, 1.1, kNavy);
}

void stadium(const Sculptor& s, bool full) {
  constexpr int kSections = 24;
  const auto tier = [](double out, double z) {
    return oval({0, 0, z}, 1.22 + out, 0.92 + out, kSections);
  };
  lot(s, 4, paved(kCream));
  s.cap(tier(0, kRoadLevel), 0xd0684a);
  pitch(s);
  s.loft(tier(0.55, 0), tier(0.64, 0.72), {kWhite, {kSlate, {0.2F, 0.36F}, {0.55F, 0.7F}}});
  s.loft(tier(0, 0.07), tier(0, 0), kWhite);
  const Ring back = tier(0.56, 0.66);
  const Ring front = tier(0, 0.07);
  for (int section = 0; section < kSections; ++section) {
    const int next = (section + 1) % kSections;
    const Rgb team = section / 3 % 2 == 0 ? kRed : kBlue;
    const Material crowd{kIron, {team, {0.06F, 0.07F}, {0.8F, 0.8F}, 0xffe8b0}};
    const Material seats{kPavement, {lighter(team, 0.3F), {0, 0.09F}, {0.86F, 0.55F}}};
    s.face(back[section], back[next], front[next], front[section], full ? crowd : seats);
  }
  s.loft(tier(0.7, 0.72), tier(0.48, 0.8), ribbed(kWhite, 0.2F));
  s.loft(tier(0.56, 0.76), back, kSlate);
  for (const Point corner : ring_of(Rect::around(0, 0, 1.62, 1.45), 0)) {
    s.post(corner, 1.5, 0.05, kSteel);
    s.at(corner, corner.x * corner.y > 0 ? 1.5 : 0.5)
        .box({-0.19, -0.03, 0.19, 0.03}, 1.42, 1.64,
             lit_up({kSlate, {full ? 0xfffbd0U : kPavement, {0.09F, 0.1F}, {0.75F, 0.75F}}},
                    kFloodlight));
    s.lamp({corner.x * 0.3, corner.y * 0.25, 1.5}, mix(kFloodlight, 0, full ? 0.4F : 0.65F), 1.7);
  }
  if (!full) return;
  for (const Point rim : oval({0, 0, 0.75}, 1.85, 1.55, 10))
    flag(s, rim, 0.36, s.dice().among({kRed, kYellow, kBlue}));
  for (int player = 0; player < 14; ++player)
    s.post({s.dice().between(-0.75, 0.75), s.dice().between(-0.45, 0.45)}, 0.09, 0.04,
           player % 2 == 0 ? kRed : kWhite);
}

}  // namespace borough::art
