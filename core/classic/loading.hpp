#pragma once

#include <cstdint>

#include "core/classic/city.hpp"
#include "core/formats/city_file.hpp"

namespace borough::classic {

inline constexpr ByLevel<Money> kStartingFunds{20'000, 10'000, 5'000};

// C4.
City new_city(TileMap terrain, int level, std::uint64_t seed);
// C81 and C82.
City load_city(CityFile file, std::uint64_t seed);
CityFile to_file(const City& city);

}  // namespace borough::classic
