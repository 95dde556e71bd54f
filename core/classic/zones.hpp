#pragma once

#include <array>
#include <cstdint>

#include "core/classic/land.hpp"
#include "core/world/random.hpp"

namespace borough::classic {

struct City;

inline constexpr int kHousesPerZone = 8;
// What holds a zone back (C22).
inline constexpr int kMaxPollutionForHomes = 128;
inline constexpr int kDensityForApartments = 64;
inline constexpr int kLandValuePerCommercialLevel = 32;

// The chances of one visit to a zone, cut from one random word (C15, C21).
class ZoneDice {
 public:
  explicit ZoneDice(std::uint64_t bits) : bits_(bits) {}

  bool travels(const Site& site) const {
    return ((bits_ >> 35U) * kTripOdds[static_cast<std::size_t>(site.zone)] >> 29U) <
           site.population;
  }
  Routes::Trip trip(const Site& site) const { return {bits_, site.access, site.zone}; }

  bool favours_growth(int score) const { return score - kInertia > draw(0); }
  bool favours_decline(int score) const { return score + kInertia < draw(16); }
  // Most visits take no score, or would leave the zone as it is with any. This is one test rather
  // than four, since none of the four could be predicted.
  bool may_change(const Site& site) const {
    const int tests =
        (static_cast<int>((bits_ >> 32U) % 8 == 0) | static_cast<int>(site.is_empty_lot)) &
        (static_cast<int>(favours_growth(kMaxScore)) |
         static_cast<int>(favours_decline(-kMaxScore)));
    return tests != 0;
  }

 private:
  static constexpr std::array<std::uint8_t, kZones.size()> kTripOdds{36, 6, 6};
  static constexpr int kInertia = 26380;
  static constexpr int kMaxScore = 5000;

  int draw(unsigned shift) const { return static_cast<std::int16_t>(bits_ >> shift); }

  std::uint64_t bits_;
};

// The valve plus the local term, for a powered zone (C21).
int zone_score(const City& city, TilePos centre, Zone zone);

// For a visit on which the dice say that the zone may change (C21, C22).
void weigh_prospects(City& city, TilePos centre, const Site& site, ZoneDice dice);
// C23.
void decline(City& city, TilePos centre, const Site& site);

// Writes a 3 x 3 building over whatever is there, unless that is flood, radiation or fire (C22).
void rebuild(Land& land, TilePos centre, TileId building);

}  // namespace borough::classic
