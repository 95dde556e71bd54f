#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/city/command.hpp"
#include "core/metro/access.hpp"
#include "core/metro/clock.hpp"
#include "core/metro/transit.hpp"

// Workers, and the buildings in which they live and work. Snapshots hold the enumerators' numbers.
namespace borough::metro {

// Buildings go by their centres.
inline constexpr TilePos kNowhere{-1, -1};
// As a job: one in a neighbouring city.
inline constexpr TilePos kNextDoor{-2, -2};

enum class Doing : std::uint8_t {
  AtHome,
  ToWork,
  Working,
  ToShop,
  Shopping,
  ToHome,
  ToBorder,
  Away,
  Gone
};

// The part of a journey.
enum class Leg : std::uint8_t {
  Indoors,
  Street,    // Walking or driving among the traffic.
  ToStop,    // Or to the track.
  Transit,   // Waiting or aboard.
  Footpath,  // Off the streets, which takes as long as walking on them does.
};

struct Worker {
  Ticket id = 0;
  Doing doing = Doing::AtHome;
  Leg leg = Leg::Indoors;
  Way way = Way::Foot;
  TilePos home = kNowhere;
  TilePos job = kNowhere;     // That of the latest shift.
  TilePos at{}, goal{};       // The ends of this leg and of the journey.
  std::uint32_t vehicle = 0;  // Or walker, on the street.
  Shift shift = 0;            // The latest that it signed up for.
  Tick since = 0;             // When the journey or the work began.
  Tick due = 0;               // When a leg that is not up to the traffic ends.
  Money purse = 0;
  Money wages = 0;  // Since it was last at home.
  // The class of wealth of one who is on loan from next door, and whose `home` here is a gate.
  std::optional<std::uint8_t> visitor{};

  bool is_on_shift(Shift current) const {
    return shift == current && (doing == Doing::ToWork || doing == Doing::Working);
  }
  bool is_commuting() const { return doing == Doing::ToBorder || doing == Doing::Away; }
  // W9.
  bool is_free(Shift current) const {
    return doing == Doing::AtHome && !visitor && shift < current - 1;
  }
};

struct Premises {
  TilePos centre{};
  int side = kZoneSide;

  // Not saved. Found again after the roads change.
  mutable std::optional<Access> access{};
};

inline constexpr int kMostHappiness = 100;

// A residential zone.
struct Home : Premises {
  int rooms = 0;
  Money savings = 0;
  int wealth = 1;               // Its class, as of dawn.
  Money earned = 0, spent = 0;  // Today.
  int goods_claimed = 0;        // Today.
  Money earned_yesterday = 0;
  int days_without_wages = 0;
  bool in_arrears = false;
  int happiness = 60;
  int commute = 0;  // A running mean of the ticks to work.
};

// The goods for which there is room, for each place of work.
inline constexpr int kStockPerPlace = 8;

enum class Trade : std::uint8_t { Shop, Factory, Service };

// What became of the latest request for a shift's minimum.
enum class Turnout : std::uint8_t { Met, Short, Late };

struct Workplace : Premises {
  Trade trade{};
  std::array<int, 2> places{};  // By shift.
  std::array<Turnout, 2> turnout{};
  int expected = 0;  // By the end of this shift.
  int goods = 0;     // In stock, and not yet claimed.

  // Not saved. Counted afresh before each order.
  int goods_coming = 0;

  // W1.
  int minimum(std::size_t shift) const { return (places[shift] + 1) / 2; }
  int all_places() const { return places[kDay] + places[kNight]; }
  int stock_room() const { return kStockPerPlace * all_places(); }
  bool misses_a_shift() const { return turnout != std::array{Turnout::Met, Turnout::Met}; }
  bool is_idle() const {
    return turnout[kDay] != Turnout::Met &&
           (places[kNight] == 0 || turnout[kNight] != Turnout::Met);
  }
};

// A load of goods on its way from a factory to a shop (W11).
struct Delivery {
  Ticket id = 0;
  TilePos factory{}, shop{};
  Way way = Way::Car;
  bool has_left = false;
  std::uint32_t vehicle = 0;
  Tick due = 0;
};

// Totals since the founding. The workers here are those who came less those who left, and their
// money is what was brought and earned less what was paid and taken.
struct Accounts {
  std::int64_t came = 0, left = 0;
  Money brought = 0, wages = 0;
  Money rent = 0, shopping = 0, taken = 0;
  std::int64_t deliveries = 0;
};

}  // namespace borough::metro
