#include "client/desktop/art/props.hpp"

#include "client/desktop/art/subjects.hpp"

namespace borough::art {

void lot(const Sculptor& s, double side, const Material& ground) {
  s.flat(Rect::square(side / 2), kLotLevel, kPavement);
  s.flat(Rect::square(side / 2 - 0.05), kLotLevel, ground);
}

void tree(const Sculptor& s, Point foot, double size) {
  Dice& dice = s.dice();
  Rgb leaves = dice.among<Rgb>({0x4c9e44, 0x5fae48, 0x3f9148, 0x78b848, 0x54a450});
  if (dice.one_in(11)) leaves = dice.among<Rgb>({0xe0a832, 0xd87a34, 0xb4c244});
  const Sculptor t = s.at(foot, dice.between(0, 4), size * dice.between(0.88, 1.15));
  t.post({}, 0.25, 0.05, kTimber);
  t.ball({0, 0, 0.42}, 0.17, leaves, true);
  t.ball({0.11, 0, 0.31}, 0.135, darker(leaves, 0.06F), true);
  t.ball({-0.06, 0.1, 0.3}, 0.13, leaves, true);
  t.ball({-0.06, -0.1, 0.32}, 0.125, darker(leaves, 0.1F), true);
}

void conifer(const Sculptor& s, Point foot, double size) {
  const Sculptor t = s.at(foot, s.dice().between(0, 4), size * s.dice().between(1.1, 1.5));
  const Rgb needles = s.dice().among<Rgb>({0x2f7d4c, 0x3a8a52, 0x2c7452});
  t.post({}, 0.12, 0.04, kTimber);
  t.lathe({}, {{0.155, 0.09}, {0.05, 0.33}}, needles);
  t.lathe({}, {{0.115, 0.27}, {0, 0.6}}, lighter(needles, 0.07F));
}

void trees(const Sculptor& s, Point from, Point to, int count, double size) {
  spaced(0, 1, count, [&](double share) {
    tree(s, {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.z}, size);
  });
}

void flower_bed(const Sculptor& s, Rect rect) {
  const Rgb petals = s.dice().among<Rgb>({0xf06a8c, 0xffd84a, 0xf2784a, 0xb486e8});
  s.box(rect, 0, 0.04, kHedge, {kHedge, {petals, {0.06F, 0.06F}, {0.62F, 0.62F}, kWhite}});
}

void pool(const Sculptor& s, Rect rect, double z) {
  s.flat(rect.inset(-0.05), z, kWhite);
  s.flat(rect, z, darker(kPool, 0.12F));
  s.flat(rect.inset(0.03), z, lit_up(kPool, 0x186c84));
}

void car_park(const Sculptor& s, Rect rect) {
  const int bays = static_cast<int>(rect.width() / 0.23);
  const auto bay = static_cast<float>(rect.width() / bays);
  s.flat(rect, kRoadLevel, lighter(kAsphalt, 0.08F));
  s.flat(rect.inset(0.015), kRoadLevel,
         {kPavement, {lighter(kAsphalt, 0.08F), {bay, 0}, {0.91F, 1}}});
  spaced(rect.west, rect.east, bays, [&](double x) {
    if (!s.dice().one_in(3))
      car(s.at({x, rect.y(), kPaintLevel}, 1), s.dice().below(kCarVariants - 3));
  });
  s.lamp({rect.x(), rect.y(), 0.3}, mix(kFloodlight, 0, 0.4F), 0.55);
}

void lorry(const Sculptor& s, Rgb cab, Rgb body) {
  s.box({-0.21, -0.07, 0.21, 0.07}, 0, 0.05, kIron);
  s.box({-0.22, -0.08, 0.09, 0.08}, 0.05, 0.2, body);
  s.box({0.11, -0.075, 0.22, 0.075}, 0.035, 0.1, cab);
  s.box({0.11, -0.07, 0.21, 0.07}, 0.1, 0.155, kGlass, cab);
}

void containers(const Sculptor& s, Point corner, int columns, int rows, int most_high) {
  for (int place = 0; place < columns * rows; ++place) {
    const int row = place / columns;
    const Sculptor stack =
        s.at({corner.x + place % columns * 0.44, corner.y + row * 0.2, corner.z});
    for (int tier = s.dice().below(most_high); tier >= 0; --tier) {
      const Rgb paint = s.dice().among<Rgb>({kRed, kBlue, 0xee8a2c, 0x2fa58c, kWhite, 0xa8443a});
      stack.box({0, 0, 0.4, 0.17}, tier * 0.15, (tier + 1) * 0.15, ribbed(paint, 0.05F));
    }
  }
}

void parapet(const Sculptor& s, Rect rect, double z, Rgb trim, Rgb deck) {
  const Ring outside = ring_of(rect.inset(-0.015), z + 0.05);
  const Ring inside = ring_of(rect.inset(0.04), z + 0.05);
  s.loft(ring_of(rect.inset(-0.015), z - 0.015), outside, trim);
  s.loft(outside, inside, trim);
  s.loft(inside, ring_of(rect.inset(0.04), z), trim);
  s.flat(rect, z, deck);
}

void roof_clutter(const Sculptor& s, Rect rect, double z) {
  Dice& dice = s.dice();
  const Rect room = rect.inset(0.24);
  const double x = dice.between(room.west, room.x());
  const double y = dice.between(room.north, room.south);
  s.box(Rect::around(x, y, 0.15, 0.12), z, z + 0.17, kConcrete, kPavement);
  spaced(room.north - 0.1, room.south + 0.1, 1 + dice.below(3), [&](double along) {
    s.box(Rect::around(room.east, along, 0.08, 0.07), z, z + 0.08, kSteel, lighter(kSteel, 0.5F));
    s.disc({room.east, along, z + 0.082}, 0.045, kSlate);
  });
}

void water_tank(const Sculptor& s, Point foot) {
  const Sculptor t = s.at(foot);
  for (const Point leg : ring_of(Rect::square(0.07), 0)) t.post(leg, 0.14, 0.02, kIron);
  t.lathe({}, {{0.12, 0.13}, {0.12, 0.34}}, 0xa9794e);
  t.lathe({}, {{0.135, 0.34}, {0, 0.43}}, kSlate);
}

void aerial(const Sculptor& s, Point foot, double height) {
  s.post(foot, foot.z + height / 2, 0.05, kWhite);
  s.post(foot, foot.z + height, 0.022, kWhite);
  s.vent({foot.x, foot.y, foot.z + height}, Plume::Beacon, 0.06);
}

void helipad(const Sculptor& s, Point centre, double radius, Rgb colour) {
  const Sculptor t = s.at({centre.x, centre.y, centre.z + 0.004}, 0, radius);
  t.disc({}, 1, kWhite);
  t.disc({}, 0.88, colour);
  for (const Rect bar :
       {Rect{-0.4, -0.5, -0.22, 0.5}, {0.22, -0.5, 0.4, 0.5}, {-0.3, -0.09, 0.3, 0.09}})
    t.flat(bar, 0, kWhite);
}

void trefoil(const Sculptor& s) {
  s.disc({0, 0, kRoadLevel}, 0.33, glowing(0xe4f030));
  const Ring rim = oval({0, 0, kRoadLevel}, 0.28, 0.28, 12);
  for (std::size_t blade = 0; blade < rim.size(); blade += 4)
    s.face({0, 0, kRoadLevel}, rim[blade], rim[blade + 1], rim[blade + 2], 0x24281c);
}

void flag(const Sculptor& s, Point foot, double height, Rgb colour) {
  s.post(foot, foot.z + height, 0.02, kWhite);
  s.at({foot.x, foot.y, foot.z + height})
      .sheet({0, 0, -0.14}, {0.22, 0.03, -0.14}, {0.22, 0.03, 0}, {0, 0, 0}, colour);
}

double block(const Sculptor& s, Rect rect, double bottom, int floors, const Material& walls,
             Rgb trim, Rgb deck) {
  const double top = bottom + storeys(floors);
  s.loft(ring_of(rect, bottom), ring_of(rect, top), walls);
  parapet(s, rect, top, trim, deck);
  return top;
}

void porch(const Sculptor& s, double x, double y, Rgb colour) {
  s.panel(x - 0.11, x + 0.11, y, 0, 0.21, darker(kGlass, 0.3F));
  s.box({x - 0.18, y, x + 0.18, y + 0.17}, 0.21, 0.245, colour);
  s.lamp({x, y + 0.15, 0.2}, kHomeLight, 0.45, 0.016);
}

void chimney(const Sculptor& s, Point foot, double radius, double top, Rgb colour, Plume plume) {
  const double neck = radius * 0.72;
  const double band = (top - foot.z) * 0.09;
  s.lathe(foot, {{radius, 0}, {neck, top - foot.z - 3 * band}}, colour);
  for (int ring = 3; ring > 0; --ring)
    s.cylinder({foot.x, foot.y, top - ring * band}, neck, top - (ring - 1) * band,
               ring == 2 ? kWhite : kRed, 0x2a2628);
  s.vent({foot.x, foot.y, top}, plume, radius);
}

void tank(const Sculptor& s, Point foot, double radius, double top, Rgb colour) {
  s.lathe(foot, {{radius, 0}, {radius, top}}, coursed(colour, 0.2F));
  s.lathe(foot, {{radius, top}, {0, top + radius * 0.3}}, lighter(colour, 0.2F));
}

void heap(const Sculptor& s, Point foot, double radius, Rgb colour) {
  s.lathe(foot, {{radius, 0}, {radius * 0.25, radius * 0.62}, {0, radius * 0.7}}, colour);
}

}  // namespace borough::art
