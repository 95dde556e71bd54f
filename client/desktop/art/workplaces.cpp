#include "client/desktop/art/props.hpp"
#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

// Offices are cool and glassy where homes are warm, and the richer the more glass.
struct OfficeStyle {
  Rgb frame = 0, glass = 0, accent = 0, deck = 0;
  Material facade{};

  OfficeStyle(Dice& dice, int wealth)
      : accent(dice.among<Rgb>({kRed, kBlue, 0xf29a2e, 0x25a898, 0xd84a8c})),
        deck(wealth == 0 ? 0x7c8088 : 0xa4adb8) {
    if (wealth == 0) {
      frame = dice.among<Rgb>({0xb8bcbc, 0xa8b2bc, 0xc8c0ac});
      glass = 0x44586c;
      facade = curtain_wall(frame, glass, {0.8F, 0.42F});
    } else if (wealth == 1) {
      frame = dice.among<Rgb>({0xe4e6e4, 0xd2dce4, 0xe0d8c8});
      glass = dice.among<Rgb>({0x3c6c9c, 0x3a7c88});
      facade = curtain_wall(frame, glass, dice.among<Vec2>({{1, 0.55F}, {0.58F, 1}}));
    } else if (wealth == 2) {
      frame = kWhite;
      glass = dice.among<Rgb>({0x3c8ad8, 0x36a4b4, 0x5a9ce0});
      facade = curtain_wall(frame, glass, dice.among<Vec2>({{0.84F, 0.8F}, {1, 0.78F}}));
    } else {
      glass = dice.among<Rgb>({0x2a62b4, 0x1f8c98, 0x48588c, 0x48a8e0, 0x7c94a8, 0x9c8458});
      frame = dice.among({kGold, kWhite});
      facade = curtain_wall(lighter(glass, 0.4F), glass, {0.92F, 0.92F});
    }
  }
};

void shop_front(const Sculptor& s, Rect rect, Rgb awning) {
  on_each_side(s, rect, [&](const Sculptor& side, double half, double out) {
    const double x = half - 0.07;
    side.panel(-x, x, out, 0.02, 0.22, lit_up(curtain_wall(kIron, 0x6cb4d8, {0.88F, 1}), 0xe0c890));
    side.lamp({0, out + 0.1, 0.2}, mix(kHomeLight, awning, 0.35F), 0.6);
    side.face({x, out + 0.13, 0.19}, {-x, out + 0.13, 0.19}, {-x, out, 0.27}, {x, out, 0.27},
              {kWhite, {awning, {0.14F, 0}, {0.6F, 1}}});
  });
}

void billboard(const Sculptor& s, Point foot, Rgb colour) {
  const Sculptor t = s.at(foot);
  for (const double x : {-0.2, 0.2}) t.post({x, 0}, 0.14, 0.025, kIron);
  t.box({-0.32, -0.02, 0.32, 0.02}, 0.12, 0.38,
        lit_up({colour, {kWhite, {0.13F, 0}, {0.6F, 0.4F}, kYellow}}, kFloodlight));
  t.lamp({0, 0, 0.3}, colour, 0.55);
}

void shop(const Sculptor& s, Rect rect, int floors, const OfficeStyle& style) {
  s.box(rect, 0, 0.32, style.frame);
  shop_front(s, rect, style.accent);
  const double top = block(s, rect, 0.32, floors - 1, style.facade,
                           floors == 1 ? style.accent : style.frame, style.deck);
  roof_clutter(s, rect, top);
}

void small_shops(const Sculptor& s, int wealth, int variant) {
  const OfficeStyle style(s.dice(), wealth);
  if (variant % 3 == 0) {
    shop(s, {-1.2, -1.2, 1.2, 0.1}, 1, style);
    billboard(s, {0, -0.02, 0.32}, style.accent);
  } else if (variant % 3 == 1) {
    shop(s, {-1.25, -1.2, -0.15, 0.1}, 1, style);
    shop(s, {0.2, -1.2, 1.25, 0}, 2, OfficeStyle(s.dice(), wealth));
  } else {
    shop(s, {-1.2, -1.2, -0.2, 0.1}, 1, style);
    s.flat({0.05, -1.3, 1.4, 0.4}, kRoadLevel, kAsphalt);
    for (const double y : {-0.8, -0.2}) s.box(Rect::around(0.7, y, 0.04, 0.07), 0, 0.36, kWhite);
    s.box({0.25, -1.05, 1.15, 0.05}, 0.36, 0.44, style.accent, kWhite);
    car(s.at({0.95, 0.05, kPaintLevel}, 1), variant % 8);
  }
  car_park(s, {-1, 0.85, 1, 1.3});
  trees(s, {-2.5, 1.1}, {2.5, 1.1}, 2, 0.8);
}

void high_street(const Sculptor& s, int wealth, int variant) {
  const OfficeStyle style(s.dice(), wealth);
  if (variant % 2 == 0) {
    shop(s, {-1.22, -1.22, 1.22, 0.6}, 3, style);
    s.vault({-0.35, -1, 0.35, 0.4}, 0.86, 0.25, curtain_wall(kWhite, 0x6cb4d8), kWhite);
    billboard(s, {0.75, 0.5, 0.86}, style.accent);
    car_park(s, {-1.3, 0.95, 1.3, 1.38});
    return;
  }
  shop(s, {-1.22, -1.22, 1.22, -0.25}, 4, style);
  shop(s, {-1.22, 0.05, -0.1, 1.2}, 2, OfficeStyle(s.dice(), wealth));
  for (const Point table : {Point{0.45, 0.45}, {0.95, 0.4}, {0.55, 1}}) {
    s.post(table, 0.2, 0.02, kWhite);
    s.lathe(table, {{0.15, 0.18}, {0, 0.26}}, style.accent);
  }
  tree(s, {1.15, 1.1});
}

void stepped_tower(const Sculptor& s, double z, int floors, const OfficeStyle& style) {
  Rect rect = Rect::square(0.92);
  for (const int share : {floors * 3 / 5, floors * 3 / 10, floors / 10 + 1}) {
    z = block(s, rect, z, share, style.facade, style.frame, style.deck);
    rect = rect.inset(0.21);
  }
  if (floors > 8) s.hip(rect, z, 0.5, style.frame);
  aerial(s, {0, 0, z}, floors * 0.07);
}

void rounded_tower(const Sculptor& s, double z, int floors, const OfficeStyle& style, bool round) {
  const auto outline = [&](double half, double height) {
    return round ? oval({0, 0, height}, half, half, 24)
                 : ring_of(Rect::square(half * 0.92), height, 0.3);
  };
  const double top = z + storeys(floors);
  s.prism(outline(0.95, z), top, style.facade, style.deck);
  s.prism(outline(0.98, top), top + 0.07, style.frame, style.frame);
  s.prism(outline(0.72, top), top + 0.25, ribbed(kSteel), style.deck);
  const Point summit{0, 0, top + 0.25};
  const int finial = s.dice().below(4);
  if (finial == 0) {
    helipad(s, summit, 0.48, kSlate);
  } else if (finial == 1) {
    s.lathe(summit, {{0.6, 0}, {0.5, 0.22}, {0.28, 0.38}, {0, 0.44}}, lighter(style.glass, 0.3F));
  } else {
    roof_clutter(s, Rect::square(0.52), summit.z);
    aerial(s, summit, finial * 0.35);
  }
}

void wedge_tower(const Sculptor& s, double z, int floors, const OfficeStyle& style) {
  const Rect rect = Rect::around(0, 0, 0.9, 0.7);
  const double top = z + storeys(floors - 1);
  const Ring eaves = ring_of(rect, top);
  Ring roof = eaves;
  roof[0].z = roof[1].z = top + 0.75;
  s.loft(ring_of(rect, z), eaves, style.facade);
  s.loft(eaves, roof, ribbed(lighter(style.glass, 0.15F), 0.2F));
  s.cap(roof, curtain_wall(style.frame, lighter(style.glass, 0.2F)));
  for (const Point corner : roof)
    s.post({corner.x, corner.y, z}, corner.z + 0.03, 0.07, style.frame);
}

void twin_slabs(const Sculptor& s, double z, int floors, const OfficeStyle& style) {
  const Rect tall{-1, -0.95, 0.1, 0.5};
  const Rect low{-0.2, -0.45, 1, 0.9};
  const double top = block(s, tall, z, floors, style.facade, style.frame, style.deck);
  roof_clutter(s, tall, top);
  aerial(s, {-0.3, 0.2, top}, 0.6);
  roof_clutter(s, low, block(s, low, z, floors * 2 / 3, style.facade, style.frame, style.deck));
}

struct WorksStyle {
  Rgb wall, roof;
  Plume plume;

  WorksStyle(Dice& dice, int wealth)
      : wall(wealth == 0 ? dice.among<Rgb>({0xbc6c50, 0xc49c68, 0xac8870})
                         : dice.among<Rgb>({0xe2e2dc, 0xe8cc7c, 0xb8c8d0})),
        roof(wealth == 0 ? dice.among<Rgb>({0x8c8a90, 0xa87c5c, 0x98988e})
                         : dice.among<Rgb>({0x5a8cb4, 0xb4bcc4, 0x5c9c90})),
        plume(wealth == 0 ? Plume::Smoke : Plume::Steam) {}

  Material facade() const {
    return lived_in({wall, {0x4c5c68, {0.3F, 0.45F}, {0.66F, 0.32F}, 0x9cb8c4}}, 0xb8d8c8);
  }
};

void loading_doors(const Sculptor& s, Rect rect) {
  spaced(rect.west, rect.east, rect.width() > 1.3 ? 3 : 1, [&](double x) {
    s.panel(x - 0.18, x + 0.18, rect.south, 0, 0.3, kYellow);
    s.panel(x - 0.15, x + 0.15, rect.south + 0.006, 0, 0.27, coursed(kSlate, 0.05F));
  });
  s.lamp({rect.x(), rect.south + 0.06, 0.35}, 0xffa040, 0.75, 0.022);
}

void shed(const Sculptor& s, Rect rect, double eaves, const WorksStyle& style) {
  s.box(rect, 0, eaves, ribbed(style.wall));
  if (s.dice().one_in(2))
    s.vault(rect.inset(-0.02), eaves, 0.26, coursed(style.roof, 0.14F), style.wall);
  else
    s.gable(rect, eaves, 0.2, style.roof, style.wall);
  loading_doors(s, rect);
}

void sawtooth_hall(const Sculptor& s, Rect rect, double eaves, const WorksStyle& style) {
  s.box(rect, 0, eaves, style.facade());
  const int teeth = static_cast<int>(rect.width() / 0.45);
  const double half = rect.width() / teeth / 2;
  spaced(rect.west, rect.east, teeth, [&](double x) {
    const Ring foot = ring_of({x - half, rect.north, x + half, rect.south}, eaves);
    Ring top = foot;
    top[1].z = top[2].z = eaves + 0.22;
    s.loft(foot, top, style.wall);
    s.cap(top, coursed(style.roof, 0.12F));
    s.at({x + half, rect.y()}, 3)
        .panel(-rect.depth() / 2 + 0.05, rect.depth() / 2 - 0.05, 0, eaves + 0.03, eaves + 0.19,
               curtain_wall(kIron, 0x8cc0d8, {0.85F, 1}));
  });
  loading_doors(s, rect);
}

void stock_yard(const Sculptor& s, Point corner, int kind, const WorksStyle& style) {
  const Sculptor t = s.at(corner);
  if (kind % 3 == 0) {
    containers(t, {0, 0.1}, 2, 3, 2);
  } else if (kind % 3 == 1) {
    for (const double x : {0.2, 0.7}) tank(t, {x, 0.4}, 0.22, 0.5, lighter(style.roof, 0.55F));
  } else {
    heap(t, {0.25, 0.4}, 0.33, 0xd8b878);
    heap(t, {0.72, 0.45}, 0.26, 0x7c7470);
  }
}

void refinery(const Sculptor& s, const WorksStyle& style) {
  for (const double x : {-0.95, -0.2}) tank(s, {x, 0.85}, 0.34, 0.55, lighter(style.wall, 0.6F));
  s.ball({0.85, 0.85, 0.42}, 0.36, kWhite);
  for (const Point leg : oval({0.85, 0.85}, 0.33, 0.33, 6)) s.post(leg, 0.4, 0.03, kSlate);
  spaced(0.3, 1.4, 3, [&](double x) {
    const double top = s.dice().between(1, 1.7);
    tank(s, {x, -0.15}, 0.12, top, kSteel);
    s.cylinder({x, -0.15, top * 0.7}, 0.159, top * 0.7 + 0.03, kYellow, kYellow);
    s.rod({x, -0.15, 0.45}, {x - 0.4, 0.7, 0.45}, 0.04, kSteel);
  });
  s.rod({-1.1, 0.33, 0.45}, {1.3, 0.33, 0.45}, 0.06, kYellow);
}

}  // namespace

void commercial(const Sculptor& s, int wealth, int level, int variant) {
  lot(s, 3, paved(wealth < 2 ? 0xc4c4c0 : 0xe6dfd0));
  if (level <= 2) {
    (level == 1 ? small_shops : high_street)(s, wealth, variant);
    return;
  }
  const OfficeStyle style(s.dice(), wealth);
  const Rect podium = Rect::square(1.12);
  s.box(podium, 0, 0.32, style.frame);
  shop_front(s, podium, style.accent);
  const double z = block(s, podium, 0.32, level > 3 ? 1 : 0, style.facade, style.frame,
                         wealth == 3 ? kLawn : style.deck);
  if (wealth > 0)
    for (const Point corner : ring_of(Rect::square(1.32), 0)) tree(s, corner, 0.7);

  const int floors = (level - 2) * 5 + s.dice().below(level - 1);
  const int form = variant % (wealth < 2 ? 3 : 5);
  if (form == 0)
    stepped_tower(s, z, floors, style);
  else if (form == 1)
    twin_slabs(s, z, floors, style);
  else if (form == 3)
    wedge_tower(s, z, floors, style);
  else
    rounded_tower(s, z, floors, style, form == 4);
}

void industrial(const Sculptor& s, int wealth, int level, int variant) {
  const WorksStyle style(s.dice(), wealth);
  lot(s, 3, paved(wealth == 0 ? 0xb0a48c : 0xbcbab0, 0.7F));
  const Rgb stack = wealth == 0 ? kBrick : kPavement;
  if (level == 4 && variant % 2 == 0) {
    sawtooth_hall(s, {-1.3, -1.3, 0.1, 0}, 0.9, style);
    refinery(s, style);
  } else {
    stock_yard(s, {-1.3, 0.55}, variant, style);
    lorry(s.at({0.3, 0.85, kPaintLevel}, 1), s.dice().among({kRed, kBlue, kYellow}), kWhite);
  }
  if (level == 1) {
    shed(s, {-1.2, -1.2, 0.3, -0.2}, 0.36, style);
    stock_yard(s.at({1.35, -1.2}, 1), {}, variant + 1, style);
    tree(s, {1.1, 1.1});
  } else if (level == 2) {
    shed(s, {-1.3, -1.3, -0.05, 0.25}, 0.48, style);
    shed(s, {0.1, -1.3, 1.3, 0}, 0.4, style);
    block(s, {0.7, 0.5, 1.3, 1.25}, 0, 2, windows(style.wall), kPavement, style.roof);
  } else if (level == 3) {
    sawtooth_hall(s, {-1.3, -1.3, 0.75, 0.25}, 0.5, style);
    chimney(s, {1.1, -0.9}, 0.14, 1.7, stack, style.plume);
    for (const double y : {0, 1}) tank(s, {1.08, y * 0.7}, 0.24, 0.85, kPavement);
  } else {
    if (variant % 2 != 0) {
      sawtooth_hall(s, {-1.3, -1.3, 0.1, 0.25}, 0.95, style);
      roof_clutter(s, {0.1, -0.6, 1.3, 0.3},
                   block(s, {0.1, -0.6, 1.3, 0.3}, 0, 5, style.facade(), style.roof, kSlate));
      tank(s, {1, 0.9}, 0.32, 0.7, kPavement);
    }
    for (const double x : {0.5, 1.05}) chimney(s, {x, -1}, 0.15, 2.3, stack, style.plume);
  }
}

}  // namespace borough::art
