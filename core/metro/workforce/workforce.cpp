#include "core/metro/workforce/workforce.hpp"

#include <algorithm>
#include <array>

#include "core/metro/workforce/rules.hpp"
#include "core/metro/workforce/troubles.hpp"

namespace borough::metro {
namespace {

// Each worker is looked at once in so many ticks.
constexpr int kTicksBetweenTurns = 16;

// What goes out in one tick of a round of requests, from the shift's first such round to its last.
struct Request {
  void (*send)(City&);
  int first, last;
};
// The last round sends nobody out, so that most are home for the next shift's first.
constexpr std::array<Request, 6> kRequests{{
    {hire_minimums, 0, 4},
    {move_spare_staff, 1, 4},
    {fill_further_places, 0, 3},
    {note_shortfalls, 0, 4},
    {send_shoppers, 2, 4},
    {order_goods, 0, 5},
}};
static_assert(kRequests.size() < kTicksOfHiring);

void send_requests(City& city) {
  const auto into_shift = static_cast<int>(city.roads.now % kTicksPerShift);
  const int round = into_shift / kTicksBetweenRequests;
  // The survey has the round's first tick.
  const int turn = into_shift % kTicksBetweenRequests - 1;
  if (turn < 0 || turn >= std::ssize(kRequests)) return;
  const Request& request = kRequests[turn];
  if (round < request.first || round > request.last) return;
  city.workforce.headcount.take(city);
  request.send(city);
}

void give_turns(City& city) {
  const Tick now = city.roads.now;
  std::vector<Worker>& workers = city.workforce.workers;
  const std::size_t part = now % kTicksBetweenTurns;
  for (std::size_t index = workers.size() * part / kTicksBetweenTurns;
       index < workers.size() * (part + 1) / kTicksBetweenTurns; ++index)
    if (workers[index].due <= now) move_on(city, workers[index]);
}

}  // namespace

void run_workforce(City& city) {
  const Tick now = city.roads.now;
  if (now % kTicksPerShift == kTicksPerShift - 1) {
    city.workforce.headcount.take(city);
    note_absences(city);
    if (day_or_night(shift_at(now)) == kNight) close_the_day(city);
  }
  if (now % kTicksPerCycle == 0) survey(city);
  if (now % kTicksPerDay == kTicksOfHiring && now > kTicksPerDay) advise(city);
  send_requests(city);
  run_region(city);
  give_turns(city);
  send_deliveries(city);
}

void hear_of_traveller(City& city, const TripEvent& event) {
  Workforce& force = city.workforce;
  const auto found = force.on_the_street.find(event.vehicle);
  if (found == force.on_the_street.end()) return;
  const Ticket id = found->second;
  force.on_the_street.erase(found);
  if (Worker* worker = find_worker(force, id)) {
    end_leg(city, *worker, event.turned_back ? worker->at : worker->goal, !event.turned_back);
  } else {
    end_delivery(force, id, event.kind == TripEvent::Kind::Called);
  }
}

void hear_of_rider(City& city, Ticket ticket, TilePos pos, bool arrived) {
  if (Worker* worker = find_worker(city.workforce, ticket)) {
    end_leg(city, *worker, pos, arrived);
  } else {
    end_delivery(city.workforce, ticket, arrived);
  }
}

void forget_the_ways(Workforce& force) {
  for (Home& home : force.homes) home.access.reset();
  for (Workplace& workplace : force.workplaces) workplace.access.reset();
  force.matcher.forget_districts();
}

const Worker* find_worker(const Workforce& force, Ticket id) {
  const auto found = std::ranges::lower_bound(force.workers, id, {}, &Worker::id);
  return found != force.workers.end() && found->id == id && found->doing != Doing::Gone ? &*found
                                                                                        : nullptr;
}

Worker* find_worker(Workforce& force, Ticket id) {
  return const_cast<Worker*>(find_worker(std::as_const(force), id));
}

}  // namespace borough::metro
