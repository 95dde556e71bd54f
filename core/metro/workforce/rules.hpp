#pragma once

#include "core/metro/city.hpp"
#include "core/metro/workforce/economy.hpp"

// What the files of the workers' rules ask of each other.
namespace borough::metro {

// Requests go out every two hours, one kind in each of the first few ticks.
inline constexpr int kTicksBetweenRequests = 256, kTicksOfHiring = 8;
// Departures for a shift are spread over so many ticks, and all others over fewer.
inline constexpr int kRushTicks = 512, kErrandTicks = 128;

// Always the same for one traveller.
constexpr int stagger(Ticket id, int ticks) {
  return Random::scale(static_cast<std::uint32_t>(scramble(id)), ticks);
}

inline const Access& access_of(const City& city, const Premises& premises) {
  if (!premises.access) premises.access = find_access(city, premises.centre, premises.side);
  return *premises.access;
}

inline Matcher::Party party_of(const City& city, const auto& directory, int index, int count) {
  return {index, directory[index].centre, access_of(city, directory[index]), count};
}

// journeys.cpp

// Of the building at this centre, or of the open ground.
Access access_at(const City& city, TilePos pos);
// For a worker who is indoors.
void begin_journey(Worker& worker, Doing doing, TilePos goal, Way way, Tick leaves_at);
// Wherever the worker is. A leg that is under way is finished first.
void send_home(City& city, Worker& worker);
// Once `due` has come.
void move_on(City& city, Worker& worker);
void end_leg(City& city, Worker& worker, TilePos pos, bool arrived);

// hiring.cpp

// W2 and W3.
void hire_minimums(City& city);
// W5.
void move_spare_staff(City& city);
// W4 and M3.
void fill_further_places(City& city);
// W1: once the requests are back, and as the shift ends.
void note_shortfalls(City& city);
void note_absences(City& city);

// shifts.cpp

void clock_on(City& city, Worker& worker);
// Pays for the time worked.
void clock_off(City& city, Worker& worker);
// For one whose place is gone, or who cannot get there.
void lose_job(City& city, Worker& worker);
void note_commute(City& city, const Worker& worker);

// households.cpp

void hand_over_purse(Home& home, Worker& worker);
void come_home(City& city, Worker& worker);
void leave_city(Workforce& force, Worker& worker);
void send_shoppers(City& city);
void spend_purse(Workforce& force, Worker& worker);
// At dawn.
void close_the_day(City& city);

// freight.cpp

void order_goods(City& city);
void send_deliveries(City& city);
void end_delivery(Workforce& force, Ticket id, bool arrived);

}  // namespace borough::metro
