#include <array>
#include <cmath>

#include "client/desktop/art/lanes.hpp"
#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

constexpr Rgb kHeadlight = 0xfff4d4, kTailLight = 0xff2c18;

void van(const Sculptor& s, double half, double height, Rgb cab, const Material& body) {
  s.box(Rect::around(0, 0, half - 0.02, 0.052), 0, 0.025, 0x22242a);
  s.box({half - 0.07, -0.048, half, 0.048}, 0.015, 0.055, cab);
  s.box({half - 0.07, -0.046, half - 0.012, 0.046}, 0.055, 0.09, kGlass, cab);
  s.box({-half, -0.05, half - 0.075, 0.05}, 0.02, height, body);
}

// From the hips up.
void person(const Sculptor& s, double hips, int make) {
  constexpr std::array<Rgb, 6> kCoats{kRed, kBlue, kYellow, kWhite, 0x2fa58c, 0xd86ca8};
  constexpr std::array<Rgb, 4> kSkins{0xe8bc94, 0xa8744c, 0xf2d2b4, 0x74503a};
  s.rod({0, 0, hips}, {0, 0, hips + 0.045}, 0.03, kCoats[make % kCoats.size()]);
  s.ball({0, 0, hips + 0.06}, 0.014, kSkins[make % kSkins.size()]);
  s.ball({-0.004, 0, hips + 0.065}, 0.013, make % 3 == 0 ? kTimber : 0x2a2628);
}

void walker(const Sculptor& s, int make, int frame) {
  constexpr double kHips = 0.045;
  const double stride = 0.022 * std::sin(2 * kPi * static_cast<float>(frame) / kStrideFrames);
  for (const double side : {-1, 1})
    s.rod({side * stride, side * 0.006}, {0, side * 0.006, kHips}, 0.013, 0x343c54);
  person(s, kHips, make);
}

void lights(const Sculptor& s, double half_length, double half_width) {
  for (const double y : {-half_width, half_width}) {
    s.lamp({half_length + 0.004, y, 0.035}, kHeadlight, 0, 0.011);
    s.lamp({-half_length - 0.004, y, 0.04}, kTailLight, 0, 0.009);
  }
  // A beam is pools that widen and fade.
  for (const double out : {0.07, 0.16, 0.28})
    s.lamp({half_length + out, 0, 0.02}, mix(kHeadlight, 0, static_cast<float>(0.3 + out * 1.3)),
           0.055 + out * 0.3);
}

}  // namespace

void vehicle(const Sculptor& s, VehicleKind kind, int make, int frame) {
  constexpr std::array<Rgb, 4> kColours{kRed, kBlue, kYellow, kWhite};
  const Rgb colour = kColours[make % kColours.size()];
  const double half = length_of(kind) / 2;
  switch (kind) {
    case VehicleKind::Scooter:
      s.box(Rect::around(0, 0, half, 0.014), 0, 0.035, colour);
      person(s, 0.03, make);
      break;
    case VehicleKind::Car: car(s.at({}, 0, half / 0.155), make); break;
    case VehicleKind::Truck: van(s, half, 0.125, colour, kCream); break;
    case VehicleKind::Bus:
      s.box(Rect::around(0, 0, half, 0.052), 0.012, 0.06, kYellow);
      s.box(Rect::around(0, 0, half, 0.052), 0.06, 0.115,
            lit_up({kYellow, {kGlass, {0.05F, 0}, {0.78F, 0.7F}}}, kOfficeLight), kWhite);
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
    case VehicleKind::Walker: walker(s, make, frame); return;
  }
  if (kind != VehicleKind::Train || make == 0)
    lights(s, half, kind == VehicleKind::Scooter ? 0 : 0.03);
}

}  // namespace borough::art
