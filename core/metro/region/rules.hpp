#pragma once

#include <span>

#include "core/metro/workforce/rules.hpp"

// What the files of the region's rules ask of each other.
namespace borough::metro {

// gates.cpp

std::span<const TilePos> gates_at(const City& city, Side side);
// A message that says at which gate somebody crosses.
BorderMessage crossing_at(const City& city, Side side, TilePos gate);
// The gate most like the neighbour's one in the message. Nothing if the edge has none.
std::optional<TilePos> gate_facing(const City& city, Side side, const BorderMessage& message);
inline Matcher::Party party_at_gate(const City& city, TilePos gate, int index, int count) {
  return {index, gate, access_at(city, gate), count};
}

// lending.cpp

// After the headcount.
void lend_idle_workers(City& city, Side side);
// Notes those who have reached a gate, asks for wages, and ends the loans that have expired.
void tend_loans(City& city, Side side);
void take_wage(City& city, Side side, const BorderMessage& message);
void take_back(City& city, Side side, const BorderMessage& message);
void recall_workers(City& city, Side side);

// borrowing.cpp

// After the headcount.
void hire_visitors(City& city, Side side);
int count_wanted(const City& city, Side side);
// Sends back those whose work is done.
void tend_visits(City& city, Side side);
void see_off_leavers(City& city);
void admit_visitor(City& city, Side side, const BorderMessage& message);
// `next_shop` moves on through the workplaces as the shops sell out.
void pay_visitor(City& city, Side side, const BorderMessage& message, int& next_shop);
void dismiss_visitors(City& city, Side side);

}  // namespace borough::metro
