#pragma once

#include "core/town/town.hpp"

namespace borough::town {

// T18.
Inspection inspect(const Town& town, TilePos pos);
// T20.
std::vector<LedgerLine> ledger_of(const Town& town);
std::vector<Series> history_of(const Town& town);

}  // namespace borough::town
