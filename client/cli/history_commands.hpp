#pragma once

#include "client/cli/console.hpp"

// The city's past, as other commands show it.
namespace borough::cli {

// `when` is as typed: a checkpoint, a moment, a time ago, "left" or "founding".
client::Glimpse glimpse_at(Console& console, const std::string& city, const std::string& when);
// Who last built on the tile or cleared it, if anyone has.
void add_last_change(Console& console, const std::string& city, TilePos tile,
                     boost::json::object& result, Table& table);

}  // namespace borough::cli
