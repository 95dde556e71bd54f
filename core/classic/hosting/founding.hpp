#pragma once

#include <expected>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "core/classic/city.hpp"

namespace borough::classic {

// Adds to `repairs` what was wrong in the file.
std::expected<City, std::string> found_city(const CityOptions& options,
                                            std::vector<std::string>& repairs);

}  // namespace borough::classic
