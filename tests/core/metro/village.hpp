#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "core/metro/hosting/description.hpp"
#include "tests/core/metro/towns.hpp"

namespace borough::metro {

// By then the first requests are back, and by the second everybody on an empty road is at work.
inline constexpr int kHired = 16, kMidShift = 1000;

// One street along row 16, with lots to the north of it. The zones stand still.
struct Village : Town {
  explicit Village(const std::string& way = "road") { build(way, {0, 16}, {63, 16}); }

  static TilePos lot(int x) { return {x, 14}; }
  // Of 16 workers at the first level, and 8 more at each other.
  void flats(int x, int level = 1) const { grow(lot(x), Zone::Residential, level); }
  void houses(int x, int count) const {
    grow(lot(x), Zone::Residential, 0);
    footprint(lot(x), 3).for_each([&](TilePos pos) {
      if (pos != lot(x) && count-- > 0) city->base.land.set(pos, fresh(tiles::kHouses.first));
    });
  }
  // Of 8 places for each level.
  void shop(int x, int level = 1) const { grow(lot(x), Zone::Commercial, level); }
  void factory(int x, int level = 1) const { grow(lot(x), Zone::Industrial, level); }
  void raze(int x) const {
    footprint(lot(x), 3).for_each([&](TilePos pos) { city->base.land.set(pos, {}); });
  }

  void run_to(Tick tick) const {
    run_traffic(static_cast<int>(tick - city->roads.now));
    EXPECT_EQ(audit_workforce(*city), std::nullopt);
  }

  Home& home(int x) const { return *city->workforce.homes.find(lot(x)); }
  Workplace& workplace(int x) const { return *city->workforce.workplaces.find(lot(x)); }
  std::set<Ticket> who(const std::function<bool(const Worker&)>& is_wanted) const {
    std::set<Ticket> ids;
    for (const Worker& worker : city->workforce.workers)
      if (worker.doing != Doing::Gone && is_wanted(worker)) ids.insert(worker.id);
    return ids;
  }
  std::set<Ticket> residents(int x) const {
    return who([x](const Worker& worker) { return worker.home == lot(x); });
  }
  // Signed up for this shift.
  std::set<Ticket> staff(int x, std::optional<Way> way = std::nullopt) const {
    return who([&](const Worker& worker) {
      return worker.job == lot(x) && worker.is_on_shift(shift_at(city->roads.now)) &&
             worker.way == way.value_or(worker.way);
    });
  }
  std::size_t hired_from(int x) const {
    return who([x](const Worker& worker) { return worker.home == lot(x) && worker.shift == 0; })
        .size();
  }

  std::int64_t figure(std::string_view name) const {
    return figures_of(*city)[index_by_name(description().figures, name).value()];
  }
  int shade(std::string_view overlay, int x) const {
    return overlay_of(*city, index_by_name(description().overlays, overlay).value())[{x, 14}];
  }
  std::string advice() const { return city->warnings.empty() ? "" : city->warnings.back().subject; }
};

}  // namespace borough::metro
