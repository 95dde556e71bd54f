#pragma once

#include <expected>
#include <memory>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "core/metro/city.hpp"

namespace borough::metro {

const RuleSet& rule_set();

// M7. Adds to `repairs` what was wrong in the file.
std::expected<std::unique_ptr<City>, std::string> found_city(const CityOptions& options,
                                                             std::vector<std::string>& repairs);

// 50 ms at the city's speed.
void run_frame(City& city);

Outcome carry_out(City& city, const Command& command);

}  // namespace borough::metro
