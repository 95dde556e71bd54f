#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/city/borders.hpp"
#include "core/metro/workforce/people.hpp"

// W6 and M8. A worker always belongs to the home city. A neighbour borrows a visitor, who stands
// in for that worker from one crossing to the next. Each city goes by its own clock alone.
namespace borough::metro {

// Further roads and tracks at one edge are no way in or out.
inline constexpr int kMaxGates = 16;

// A worker who is next door.
struct Loan {
  std::int64_t number = 0;  // Counted from 1 in each term.
  Ticket worker = 0;
  Tick due = 0;  // When a wage is next asked for, or, once it has been, when the loan expires.
  bool asked = false;
};

// The same loan, as the borrower has it.
struct Visit {
  std::int64_t loan = 0;
  Ticket visitor = 0;
  Tick came = 0;
  std::uint32_t shifts = 0;  // For which it has been hired here.
  std::uint32_t asks = 0;    // For wages: one for each shift by its own city's clock.
  bool released = false;     // It goes back when it is next at a gate.
};

// Snapshots and journals hold these.
struct BorderMessage {
  enum class Kind : std::uint8_t {
    Crosses,   // To the borrower, with the wealth and the place.
    AsksWage,  // To the borrower, with the goods that the worker's home needs.
    Paid,      // To the lender, with the wage, and the goods bought out of it.
    Returns,   // To the lender.
  };
  Kind kind{};
  std::int64_t loan = 0;
  Ticket worker = 0;  // As the lender knows it.
  std::uint16_t wage = 0;
  std::uint8_t goods = 0, wealth = 0;
  std::uint16_t along = 0;  // The edge, from its north or west end.
  bool by_rail = false;
};

// What a city tells a neighbour of itself.
struct Bulletin {
  Shift shift = 0;  // So that a city which runs is never silent for long.
  int gates = 0;
  int balance = 0;  // Its workers less its places of work.
  int share = 0;    // The part of the balance that is offered to this neighbour.
  int wanted = 0;   // The workers that it asks for now, beyond those of `loans_heard`.
  std::int64_t loans_heard = 0;
  bool operator==(const Bulletin&) const = default;

  bool is_sound() const;
};

struct Border {
  BorderCount count{};
  Bulletin ours{}, told{}, theirs{};
  std::vector<BorderMessage> outbox{};

  std::vector<Ticket> outbound{};  // Workers on their way to a gate.
  std::vector<Loan> loans{};       // By number.
  std::int64_t loans_made = 0;
  Money earned = 0;

  std::vector<Visit> visits{};  // By loan.
  std::int64_t loans_heard = 0;
  Money paid = 0;

  // Not saved. Found again after the roads or the rails change.
  mutable std::optional<std::vector<TilePos>> gates{};

  bool is_passable() const { return ours.gates > 0 && theirs.gates > 0; }
};

struct Region {
  std::array<Border, kSides.size()> borders{};
  std::vector<Ticket> leaving{};  // Visitors whose link was reset, until they reach the edge.

  Border& at(Side side) { return borders[std::to_underlying(side)]; }
  const Border& at(Side side) const { return borders[std::to_underlying(side)]; }

  // In the neighbours, and offered to this city.
  int jobs_next_door() const;
  int workers_next_door() const;
};

void run_region(City& city);

// Where a road or a track meets the edge. Nothing for any other tile.
std::optional<Access> gate_access(const City& city, TilePos pos);
// Where a car that starts at this place joins the traffic: at a gate, just inside.
Place way_in(const City& city, Place place, Ticket driver);
void forget_the_gates(Region& region);

// Everybody who is next door, on the way there or visiting is on one list, once.
bool is_region_sound(const City& city);

}  // namespace borough::metro
