#include <array>
#include <cmath>

#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

double swing_at(int frame, double offset = 0) {
  return std::sin(2 * kPi * (static_cast<double>(frame) / kFrames + offset));
}

// Overlapping balls from one point to another, which make a limb or a tail.
void limb(const Sculptor& s, Point from, Point to, double thick, double thin, Rgb colour) {
  spaced(0, 1, 7, [&](double share) {
    s.ball({from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
            from.z + (to.z - from.z) * share},
           thick + (thin - thick) * share, colour);
  });
}

}  // namespace

void car(const Sculptor& s, int make) {
  constexpr std::array<Rgb, kCarVariants> kPaints{kWhite,   kRed,     kBlue,    0xc4ccd4,
                                                  kYellow,  0x30384a, 0x2fa58c, 0xee8a2c,
                                                  0x8cc4ec, kWhite,   kRed,     0x2f9c5c};
  const Rgb paint = kPaints[make];
  if (make >= kCarVariants - 2) {
    lorry(s.at({}, 0, 0.92), paint, make % 2 == 0 ? kWhite : kCream);
    return;
  }
  const bool van = make == kCarVariants - 3;
  for (const double x : {-0.095, 0.095}) s.box(Rect::around(x, 0, 0.028, 0.074), 0, 0.04, 0x22242a);
  s.box({-0.155, -0.07, 0.155, 0.07}, 0.02, 0.075, paint);
  const Ring roof = ring_of({van ? -0.15 : -0.085, -0.055, 0.035, 0.055}, van ? 0.15 : 0.125);
  s.loft(ring_of({van ? -0.155 : -0.12, -0.066, 0.08, 0.066}, 0.075), roof, 0x2c4058);
  s.cap(roof, paint);
}

void rail_car(const Sculptor& s, bool engine) {
  const Rgb paint = engine ? kRed : kCream;
  const Rect body{-0.34, -0.12, engine ? 0.22 : 0.34, 0.12};
  s.box(body.inset(0.025), 0, 0.05, kIron);
  s.box(body, 0.05, 0.12, kRed);
  s.box(body, 0.12, 0.23, lit_up({paint, {kGlass, {0.11F, 0}, {0.7F, 0.65F}}}, kOfficeLight));
  s.vault(body, 0.23, 0.05, engine ? kWhite : kSteel, paint);
  if (!engine) return;
  s.box({0.22, -0.12, 0.38, 0.12}, 0.03, 0.13, kYellow, kRed);
  s.loft(ring_of({0.2, -0.115, 0.35, 0.115}, 0.13), ring_of({0.2, -0.1, 0.22, 0.1}, 0.25), kGlass);
}

void ship(const Sculptor& s) {
  const auto hull = [](double grow, double z) {
    return Ring{{-0.95, -0.2 - grow, z},
                {0.55, -0.2 - grow, z},
                {0.85 + grow, -0.11 - grow / 2, z},
                {1 + 2 * grow, 0, z},
                {0.85 + grow, 0.11 + grow / 2, z},
                {0.55, 0.2 + grow, z},
                {-0.95, 0.2 + grow, z}};
  };
  s.prism(hull(0.02, 0), 0.06, kRed, kRed);
  s.prism(hull(0.05, 0.06), 0.22, 0x25406c, 0xb8a488);
  containers(s.at({-0.4, -0.185, 0.22}), {}, 2, 2, 2);
  s.box({-0.85, -0.19, -0.5, 0.19}, 0.22, 0.52, windows(kWhite, 0.1F, {0.5F, 0.25F}));
  s.box({-0.7, -0.24, -0.48, 0.24}, 0.52, 0.63, {kWhite, {kGlass, {}, {0.9F, 0.5F}}});
  s.cylinder({-0.79, 0, 0.52}, 0.065, 0.78, kYellow, kIron);
  s.post({0.78, 0, 0.22}, 0.55, 0.025, kWhite);
}

void plane(const Sculptor& s) {
  s.tube(
      {{-0.85, 0.015, 0.06}, {-0.45, 0.105}, {0.55, 0.105}, {0.72, 0.07, -0.015}, {0.82, 0, -0.03}},
      kWhite);
  s.box({0.6, -0.06, 0.69, 0.06}, 0.03, 0.085, kGlass);
  for (const double side : {-1, 1}) {
    s.sheet({0.25, 0, -0.03}, {-0.22, side * 0.85, 0.02}, {-0.35, side * 0.85, 0.02},
            {-0.15, 0, -0.03}, 0xdfe5ec);
    s.sheet({-0.6, 0, 0.06}, {-0.82, side * 0.32, 0.06}, {-0.9, side * 0.32, 0.06}, {-0.8, 0, 0.06},
            0xdfe5ec);
    s.at({0, side * 0.32, -0.08})
        .tube({{-0.05, 0.03}, {0.05, 0.055}, {0.2, 0.055}, {0.2, 0}}, kBlue);
    s.rod({-0.4, side * 0.1, 0.03}, {0.5, side * 0.1, 0.03}, 0.025, kBlue);
  }
  s.sheet({-0.5, 0, 0.08}, {-0.8, 0, 0.42}, {-0.92, 0, 0.42}, {-0.82, 0, 0.08}, kRed);
}

void helicopter(const Sculptor& s, int frame) {
  s.tube({{-0.7, 0.02, 0.22}, {-0.22, 0.05, 0.2}, {-0.1, 0.14, 0.16}, {0.14, 0.14, 0.16}}, kYellow);
  s.ball({0.15, 0, 0.16}, 0.135, 0x58a4d4);
  s.sheet({-0.6, 0, 0.2}, {-0.7, 0, 0.4}, {-0.77, 0, 0.4}, {-0.72, 0, 0.2}, kRed);
  for (const double y : {-0.12, 0.12}) s.rod({-0.18, y}, {0.25, y}, 0.025, kIron);
  s.post({0, 0, 0.28}, 0.38, 0.04, kIron);
  for (const int blade : {0, 1})
    s.at({0, 0, 0.38}, blade + static_cast<double>(frame) / kFrames)
        .rod({-0.58, 0}, {0.58, 0}, 0.035, kIron);
}

void monster(const Sculptor& s, int frame) {
  constexpr Rgb kHide = 0xb43c30;
  constexpr Rgb kBelly = 0xf0c878;
  const double stride = swing_at(frame) * 0.42;
  const Sculptor body = s.at({0, 0, std::abs(stride) * -0.15});
  for (const double side : {-1, 1}) {
    const Point foot{side * stride, side * 0.4,
                     0.12 + std::max(side * swing_at(frame, 0.25), 0.) * 0.22};
    limb(s, {0, side * 0.35, 1.15}, foot, 0.38, 0.19, darker(kHide, 0.1F));
    s.ball({foot.x + 0.2, foot.y, foot.z}, 0.17, kHide);
    limb(body, {0.3, side * 0.45, 2.05}, {0.9 - side * stride / 2, side * 0.6, 1.75}, 0.18, 0.11,
         kHide);
    body.ball({0.86, side * 0.23, 3.02}, 0.1, kYellow);
    body.ball({0.93, side * 0.26, 3.03}, 0.05, kIron);
    body.lathe({0.5, side * 0.22, 3.1}, {{0.09, 0}, {0, 0.45}}, kCream);
    spaced(0.9, 1.35, 3, [&](double x) { body.post({x, side * 0.13, 2.55}, 2.7, 0.05, kWhite); });
  }
  limb(body, {-0.05, 0, 1.15}, {0.5, 0, 2.75}, 0.68, 0.32, kHide);
  limb(body, {0.2, 0, 1.15}, {0.55, 0, 2.4}, 0.5, 0.24, kBelly);
  limb(body, {0.5, 0, 2.9}, {1.35, 0, 2.8}, 0.38, 0.19, kHide);
  limb(body, {0.6, 0, 2.6}, {1.25, 0, 2.42}, 0.24, 0.12, 0x6e2028);
  limb(body, {-0.3, 0, 1.05}, {-1.3, stride / 2, 0.45}, 0.48, 0.24, kHide);
  limb(body, {-1.2, stride / 2, 0.48}, {-2.1, -stride, 0.3}, 0.25, 0.07, kHide);
  for (const Point spine : {Point{0.1, 0, 2.6},
                            {-0.2, 0, 2.15},
                            {-0.5, 0, 1.65},
                            {-0.85, stride / 4, 1.05},
                            {-1.3, stride / 2, 0.65}})
    body.lathe(spine, {{0.15, -0.15}, {0, 0.42}}, kIron);
}

void flame(const Sculptor& s, int frame) {
  int index = 0;
  for (const Point foot : {Point{0, 0}, {0.24, 0.16}, {-0.22, 0.2}, {-0.18, -0.22}, {0.22, -0.2}}) {
    const double height = (index == 0 ? 1 : 0.62) * (1 + 0.28 * swing_at(frame, index * 0.37));
    const double lean = 0.07 * swing_at(frame, index * 0.61 + 0.2);
    const auto ring = [&](double radius, double up) {
      return oval({foot.x + lean * up * 2, foot.y - lean * up, up * height}, radius, radius, 8);
    };
    s.loft(ring(0.1, 0), ring(0.18, 0.2), glowing(0xffe868));
    s.loft(ring(0.18, 0.2), ring(0.14, 0.42), glowing(0xffb52c));
    s.loft(ring(0.14, 0.42), ring(0.07, 0.68), glowing(0xfb7a1e));
    s.loft(ring(0.07, 0.68), ring(0, 1), glowing(0xe8401c));
    ++index;
  }
}

void bulldozer(const Sculptor& s) {
  for (const double y : {-0.2, 0.2})
    s.box(Rect::around(-0.05, y, 0.36, 0.07), 0, 0.16, ribbed(kIron, 0.07F), kSlate);
  s.box({-0.36, -0.15, 0.28, 0.15}, 0.1, 0.33, kYellow);
  s.box({-0.33, -0.14, -0.02, 0.14}, 0.33, 0.6, {kYellow, {kGlass, {}, {0.75F, 0.7F}}});
  s.post({0.16, 0.06, 0.33}, 0.52, 0.04, kIron);
  s.box({0.42, -0.33, 0.48, 0.33}, 0, 0.27, kPavement);
  for (const double y : {-0.28, 0.28}) s.rod({0, y, 0.14}, {0.43, y, 0.12}, 0.05, kYellow);
}

}  // namespace borough::art
