#pragma once

#include "client/cli/console.hpp"

// The city's past, as other commands show it.
namespace borough::cli {

// Who last built on the tile or cleared it, if anyone has.
void add_last_change(Console& console, const std::string& city, TilePos tile,
                     boost::json::object& result, Table& table);

}  // namespace borough::cli
