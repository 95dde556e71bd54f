#include "client/desktop/app/title_town.hpp"

#include <array>
#include <cstdlib>
#include <string_view>

#include "core/world/catalogue.hpp"

namespace borough::desktop {
namespace {

// A letter for each lot of 3 x 3 tiles: homes, shops and industry (capitals are taller), the fire
// and police stations, and woods. Streets run round every four lots.
constexpr std::array<std::string_view, 6> kLots{"CCRRrw", "CcCRrr", "RCcPRw",
                                                "RRFcrr", "iIrRww", "Iirrwr"};
constexpr int kBlockPitch = 7;
constexpr int kTownMargin = 2;
constexpr int kTownSpan = 3 * kBlockPitch;

TileId lot_centre(char letter, int variety) {
  switch (letter) {
    case 'R': return zone_centre(Zone::Residential, 3 + variety % 2, variety % 4);
    case 'r': return zone_centre(Zone::Residential, 1 + variety % 2, variety % 4);
    case 'C': return zone_centre(Zone::Commercial, 4 + variety % 2, variety % 4);
    case 'c': return zone_centre(Zone::Commercial, 2 + variety % 2, variety % 4);
    case 'I': return zone_centre(Zone::Industrial, 4, variety % 2);
    case 'i': return zone_centre(Zone::Industrial, 2, variety % 2);
    case 'F': return tiles::kFireStation;
    default: return tiles::kPoliceStation;
  }
}

bool is_street(TilePos pos) {
  const int x = pos.x - kTownMargin;
  const int y = pos.y - kTownMargin;
  return TileRect{{0, 0}, {kTownSpan, kTownSpan}}.contains({x, y}) &&
         (x % kBlockPitch == 0 || y % kBlockPitch == 0);
}

TileId ground_at(TilePos pos, Size size) {
  if (is_street(pos)) {
    Sides joined = 0;
    for (const Side side : kSides)
      if (is_street(pos + toward(side))) joined |= bit_of(side);
    return piece_joining(Network::Road, joined);
  }
  const int coast = size.height - 3 + std::abs(pos.x % 14 - 7) / 3;
  if (pos.y >= coast - 1) return tiles::kWater;
  return (pos.x * 7 + pos.y * 13) % 5 < 3 ? tiles::kForest : tiles::kDirt;
}

}  // namespace

TileMap title_town() {
  TileMap map({kTownSpan + 2 * kTownMargin + 1, kTownSpan + 2 * kTownMargin + 5});
  whole(map.size()).for_each([&](TilePos pos) { map.set(pos, fresh(ground_at(pos, map.size()))); });
  const auto middle = [](int lot) { return kTownMargin + lot / 2 * kBlockPitch + lot % 2 * 3 + 2; };
  whole({6, 6}).for_each([&](TilePos lot) {
    const char letter = kLots[lot.y][lot.x];
    if (letter == 'w') return;
    const TileId centre = lot_centre(letter, lot.x * 3 + lot.y * 5 + lot.x / 2);
    const TilePos at{middle(lot.x), middle(lot.y)};
    footprint(at, 3).for_each([&](TilePos pos) {
      map.set(pos, fresh(part_of(centre, {pos.x - at.x, pos.y - at.y})).with(kPowered));
    });
  });
  return map;
}

}  // namespace borough::desktop
