#include "core/classic/routes.hpp"

#include <bit>
#include <cassert>

#include "core/world/random.hpp"

namespace borough::classic {
namespace {

// A tile of the footprint's rim, and the side on which a possible access tile borders it.
struct Doorway {
  Offset rim;
  Side side;
};

constexpr std::array<Doorway, 12> kDoorways{{
    {{-1, -1}, Side::North},
    {{0, -1}, Side::North},
    {{1, -1}, Side::North},
    {{1, -1}, Side::East},
    {{1, 0}, Side::East},
    {{1, 1}, Side::East},
    {{1, 1}, Side::South},
    {{0, 1}, Side::South},
    {{-1, 1}, Side::South},
    {{-1, 1}, Side::West},
    {{-1, 0}, Side::West},
    {{-1, -1}, Side::West},
}};

}  // namespace

Routes::Routes(const TileMap& map)
    : stride_(map.size().height + 1),
      columns_per_place_((std::uint64_t{1} << 32U) / stride_ + 1),
      bytes_(static_cast<std::size_t>(map.size().width + 2) * stride_ + 1) {
  for (unsigned first = 0; first < kSides.size(); ++first) {
    for (unsigned open = 1; open <= kWays; ++open) {
      unsigned tried = first;
      while ((open & bit_of(kSides[tried])) == 0) tried = (tried + 1) % kSides.size();
      const Side side = kSides[tried];
      moves_[open][first] = {static_cast<std::int16_t>(step_of(toward(side))),
                             static_cast<Sides>(kWays & ~bit_of(opposite(side)))};
    }
  }
  whole(map.size()).for_each([&](TilePos pos) { refresh(map, pos); });
}

void Routes::refresh(const TileMap& map, TilePos pos) {
  const TileId* here = &map.ids()[map.index_of(pos)];
  const auto [width, height] = map.size();
  const auto seen = [here](bool on_the_map, int step, Sides side) {
    const TileTraits& neighbour = traits(on_the_map ? here[step] : tiles::kDirt);
    return static_cast<unsigned>(neighbour.drivable) * side | neighbour.ends_trips << kArrivalShift;
  };
  bytes_[static_cast<std::size_t>(place_of(pos))] = static_cast<std::uint8_t>(
      (tiles::kRoads.contains(*here) ? kTakesTraffic : 0U) | seen(pos.y > 0, -1, kNorth) |
      seen(pos.x < width - 1, height, kEast) | seen(pos.y < height - 1, 1, kSouth) |
      seen(pos.x > 0, -height, kWest));
}

void Routes::mend(const TileMap& map, TilePos changed) {
  refresh(map, changed);
  for (const Side side : kSides)
    if (map.contains(changed + toward(side))) refresh(map, changed + toward(side));
}

Routes::Place Routes::access_of(TilePos centre) const {
  for (const auto& [rim, side] : kDoorways)
    if ((byte_at(centre + rim) & bit_of(side)) != 0) return place_of(centre + rim + toward(side));
  return kNowhere;
}

// One trip is a chain of loads that each wait for the last, and ends when nobody can predict. So
// all the trips make two moves in turn, without a branch, and those that have ended drop out.
void Routes::drive(std::span<const Trip> trips, std::span<Journey> journeys) const {
  assert(trips.size() <= kMaxTripsAtOnce && trips.size() <= journeys.size());
  struct Traveller {
    std::uint64_t dice;  // Two bits for each move.
    std::uint32_t at;
    std::uint8_t open, arrival;
    std::uint16_t trip;
  };
  std::array<Traveller, kMaxTripsAtOnce> travellers;
  const std::uint8_t* bytes = bytes_.data();
  Traveller* end = travellers.data();
  for (std::size_t trip = 0; trip < trips.size(); ++trip) {
    const auto at = static_cast<std::uint32_t>(trips[trip].access);
    const auto open = static_cast<std::uint8_t>(bytes[at] & kWays);
    *end = {scramble(trips[trip].seed), at, open,
            static_cast<std::uint8_t>(bit_of(trips[trip].from) << kArrivalShift),
            static_cast<std::uint16_t>(trip)};
    end += open != 0 ? 1 : 0;
    journeys[trip].saved_count = -1;
  }

  for (int round = 0; round < kMaxSaved && end != travellers.data(); ++round) {
    Traveller* kept = travellers.data();
    for (const Traveller* next = travellers.data(); next != end; ++next) {
      const auto [dice, at, open, arrival, trip] = *next;
      const Move first = moves_[open][dice % 4];
      const std::uint32_t halfway = at + first.step;
      const unsigned halfway_byte = bytes[halfway];
      const Move second = moves_[halfway_byte & first.ways_on][dice / 4 % 4];
      const std::uint32_t there = halfway + second.step;
      const unsigned there_byte = bytes[there];

      // All ones while the trip has not arrived.
      const int not_there = ((halfway_byte | there_byte) & arrival) == 0 ? -1 : 0;
      Journey& journey = journeys[trip];
      journey.saved[kMaxSaved - 1 - round] = Place{there};
      journey.saved_count = (round + ((halfway_byte & arrival) == 0 ? 1 : 0)) | not_there;
      const auto ways_on = static_cast<std::uint8_t>(there_byte & second.ways_on & not_there);
      *kept = {dice / 16, there, ways_on, arrival, trip};
      kept += ways_on != 0 ? 1 : 0;
    }
    end = kept;
  }
}

bool Routes::arrives(const Trip& trip) const {
  Journey journey;
  drive({&trip, 1}, {&journey, 1});
  return journey.saved_count >= 0;
}

}  // namespace borough::classic
