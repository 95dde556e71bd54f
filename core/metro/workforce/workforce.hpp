#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/metro/traffic/traffic.hpp"
#include "core/metro/workforce/directory.hpp"
#include "core/metro/workforce/headcount.hpp"
#include "core/metro/workforce/matcher.hpp"
#include "core/metro/workforce/people.hpp"

// W1 to W12.
namespace borough::metro {

// Beyond this, rooms stay empty.
inline constexpr int kMaxWorkers = 400'000;

// The state of a city's people. The rules are free functions, each in the file of its subject.
struct Workforce {
  explicit Workforce(Size size) : homes(size), workplaces(size), matcher(size) {}

  std::vector<Worker> workers;       // By id. Those who have gone stay until the next survey.
  std::vector<Delivery> deliveries;  // By id.
  Directory<Home> homes;
  Directory<Workplace> workplaces;
  Ticket last_ticket = 0;
  Accounts accounts;

  // Not saved.
  std::unordered_map<std::uint32_t, Ticket> on_the_street;  // By vehicle or walker.
  Headcount headcount;
  Matcher matcher;
};

// W12: brings the homes, the workplaces and their people up to date with the land.
void survey(City& city);
void run_workforce(City& city);
void hear_of_traveller(City& city, const TripEvent& event);
// For one who has left a bus or a train here, or has given up waiting for it.
void hear_of_rider(City& city, Ticket ticket, TilePos pos, bool arrived);
// After the roads, the rails or the bus stops have changed.
void forget_the_ways(Workforce& force);

// Null for one who has left the city.
const Worker* find_worker(const Workforce& force, Ticket id);
Worker* find_worker(Workforce& force, Ticket id);

// Sets up what is not saved, and gives audit()'s verdict.
std::optional<std::string_view> resume_workforce(City& city);
// The first of the invariants that is broken, if any: everything in range, nobody lost on the way,
// no home overfull, and workers and money conserved.
std::optional<std::string_view> audit_workforce(const City& city);

}  // namespace borough::metro
