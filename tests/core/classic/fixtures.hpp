#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/classic/buildings.hpp"
#include "core/classic/city.hpp"
#include "core/classic/cycle.hpp"
#include "core/classic/loading.hpp"
#include "core/classic/scan.hpp"

namespace borough::classic {

inline constexpr Size kSmall{32, 32};
inline constexpr TilePos kMiddle{16, 16};
inline constexpr TileId kRoad = tiles::kPlainRoads.first;
inline constexpr TileId kRail = tiles::kPlainRails.first;
inline constexpr TileId kWire = tiles::kPlainWires.first;

// All dirt, with disasters off.
City bare_city(Size size = kSmall);
// Streets of zones with power, rail, a river and the large buildings. Disasters are on.
City busy_city(Size size, std::uint64_t seed);

void place(City& city, TilePos centre, TileId building);
void fill(City& city, TilePos first, TilePos last, TileId id);
void light_everything(City& city);

// Phases 1 to 8 alone.
void scan(City& city, int times = 1);
void run_steps(City& city, int steps);
void run_frames(City& city, int frames);
void move_things(City& city, int frames = 1);

TileId id_at(const City& city, TilePos pos);
int count_tiles(const City& city, TileRange ids);
std::vector<std::string> take_subjects(City& city);

// Whether a trial succeeds as often as it should, within four standard errors.
testing::AssertionResult happens(double chance, int trials, const std::function<bool()>& trial);

}  // namespace borough::classic
