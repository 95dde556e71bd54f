#include "core/maps/town.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/maps/works.hpp"

namespace borough::maps {
namespace {

constexpr int kLotSide = 3;

struct ZoneLetter {
  char letter;
  Zone zone;
  int lowest_level, levels;
};

constexpr std::array<ZoneLetter, 6> kZoneLetters{{
    {'r', Zone::Residential, 1, 2},
    {'R', Zone::Residential, 3, 2},
    {'c', Zone::Commercial, 1, 3},
    {'C', Zone::Commercial, 4, 2},
    {'i', Zone::Industrial, 1, 2},
    {'I', Zone::Industrial, 3, 2},
}};

// As the monthly record has them: residents in eighths, then commerce and industry.
std::array<int, 3> recorded_populations(const TileMap& map) {
  std::array<int, 3> sums{};
  for (const TileId id : map.ids()) {
    const TileTraits& tile = traits(id);
    if (tile.kind == TileKind::House) ++sums[0];
    if (id != tile.centre) continue;
    if (tile.building == Building::Residential) sums[0] += tile.population;
    if (tile.building == Building::Commercial) sums[1] += tile.population;
    if (tile.building == Building::Industrial) sums[2] += tile.population;
  }
  sums[0] /= 8;
  return sums;
}

}  // namespace

void Town::build(std::string_view tool, TilePos from, TilePos to) {
  const auto refusal = try_to_build(map_, tool, from, to);
  if (refusal && refusal->cause != RefusalCause::NothingToDo)
    throw std::logic_error(refusal->message);
}

void Town::place(std::string_view tool, TilePos centre) { build(tool, centre, centre); }

void Town::line(std::string_view tool, std::initializer_list<TilePos> points) {
  for (const TilePos* to = points.begin() + 1; to != points.end(); ++to) build(tool, to[-1], *to);
}

void Town::park(TileRect area) {
  area.for_each([this](TilePos pos) {
    if (is_bare({pos, pos}))
      map_.set(pos, fresh(tiles::kParks.first + pick_at(pos, tiles::kParks.count())));
  });
}

void Town::blocks(TilePos corner, Wealth wealth, std::initializer_list<std::string_view> rows) {
  const std::string_view top_row = *rows.begin();
  const int south = corner.y + 1 + kLotSide * static_cast<int>(rows.size());
  int street = corner.x;
  int x = street + 1;
  for (std::size_t column = 0; column <= top_row.size(); ++column) {
    if (column == top_row.size() || top_row[column] == ' ') {
      line("road",
           {{street, corner.y}, {x, corner.y}, {x, south}, {street, south}, {street, corner.y}});
      street = x++;
      continue;
    }
    TilePos centre{x + 1, corner.y + 2};
    for (const std::string_view row : rows) {
      fill_lot(row.at(column), centre, wealth);
      centre.y += kLotSide;
    }
    x += kLotSide;
  }
}

void Town::lane(char letter, Wealth wealth, std::initializer_list<TilePos> points) {
  line("road", points);
  for (const TilePos* to = points.begin() + 1; to != points.end(); ++to) {
    const Offset aside = to[-1].y == to->y ? Offset{0, 2} : Offset{2, 0};
    TileRect::spanning(to[-1], *to).for_each([&](TilePos pos) {
      for (const TilePos centre : {pos - aside, pos + aside}) {
        if (is_bare(footprint(centre, kLotSide)) && has_elbow_room(centre))
          fill_lot(letter, centre, wealth);
      }
    });
  }
}

// Houses that stand any closer make a crowd (C34), and soon give way to apartments (C22).
bool Town::has_elbow_room(TilePos centre) const {
  constexpr int kLeastDistance = 5;
  const Offset reach{kLeastDistance, kLeastDistance};
  bool has_room = true;
  TileRect{centre - reach, centre + reach}.for_each([&](TilePos pos) {
    const int distance = std::abs(pos.x - centre.x) + std::abs(pos.y - centre.y);
    if (distance < kLeastDistance && map_.at_or_dirt(pos).has(kCentre)) has_room = false;
  });
  return has_room;
}

void Town::fill_lot(char letter, TilePos centre, Wealth wealth) {
  switch (letter) {
    case '.': return;
    case 'P': place("police", centre); return;
    case 'F': place("fire", centre); return;
    case 'H': write_building(centre, tiles::kHospital); return;
    case '+': write_building(centre, tiles::kChurch); return;
    case 'h': write_houses(centre, wealth); return;
    case '*': map_.set(centre, fresh(tiles::kFountain.first)); [[fallthrough]];
    case 'o': park(footprint(centre, kLotSide)); return;
    default: break;
  }
  const ZoneLetter& lot = kZoneLetters.at(
      std::ranges::find(kZoneLetters, letter, &ZoneLetter::letter) - kZoneLetters.begin());
  // One lot in three is a class poorer, so that a street is not all of a kind.
  const int value_class = lot.zone == Zone::Industrial
                              ? pick_at(centre, 2, 1)
                              : std::max(0, std::to_underlying(wealth) - pick_at(centre, 3, 1) / 2);
  write_building(
      centre, zone_centre(lot.zone, lot.lowest_level + pick_at(centre, lot.levels), value_class));
}

void Town::write_building(TilePos centre, TileId building) {
  place("residential", centre);
  footprint(centre, kLotSide).for_each([&](TilePos pos) {
    map_.set(pos, fresh(part_of(building, {pos.x - centre.x, pos.y - centre.y})));
  });
}

void Town::write_houses(TilePos centre, Wealth wealth) {
  constexpr int kDesigns = 3;
  place("residential", centre);
  footprint(centre, kLotSide).for_each([&](TilePos pos) {
    if (pos == centre || pick_at(pos, 7, 1) == 0) return;
    map_.set(pos, fresh(tiles::kHouses.first +
                        (kDesigns * std::to_underlying(wealth) + pick_at(pos, kDesigns))));
  });
}

bool Town::is_bare(TileRect area) const {
  bool bare = true;
  area.for_each(
      [&](TilePos pos) { bare = bare && map_.contains(pos) && map_.at(pos).id == tiles::kDirt; });
  return bare;
}

CityFile Town::finish(int year, Money funds, std::initializer_list<Patch> woods) {
  constexpr int kTicksPerYear = 48;
  constexpr int kEvenCashFlow = 128;
  wire_together(map_);
  plant_woods(map_, woods);

  CityFile city{.map = map_,
                .valves = {1000, 600, 600},
                .clock = std::int64_t{year - 1900} * kTicksPerYear,
                .funds = funds};
  // Demand reads the last months' record, and would lurch if that were empty.
  const auto populations = recorded_populations(map_);
  for (std::size_t zone = 0; zone < populations.size(); ++zone) {
    city.histories[zone].monthly.fill(populations[zone]);
    city.histories[zone].yearly.fill(populations[zone]);
  }
  city.histories.back().monthly.fill(kEvenCashFlow);
  city.histories.back().yearly.fill(kEvenCashFlow);
  return city;
}

}  // namespace borough::maps
