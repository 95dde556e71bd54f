#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "core/classic/city.hpp"

namespace borough::classic {

std::string save_snapshot(const City& city);
std::expected<City, std::string> load_snapshot(std::string_view bytes);

}  // namespace borough::classic
