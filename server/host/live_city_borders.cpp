// A city's dealings with its neighbours, all of which go through the store.
#include <algorithm>
#include <utility>

#include "server/host/customs.hpp"
#include "server/host/live_city.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTimeBetweenCalls{2};
// Outlasts a few calls, so that a late one does not stop the neighbour.
constexpr std::int64_t kSecondsKeptAwake = 8;

}  // namespace

void LiveCity::look_across() {
  if (simulation_->borders() == nullptr || std::exchange(frontier_.looking, true)) return;
  frontier_.frames_since_look = 0;
  surroundings_.store.read(
      surroundings_.loop, [id = facts_.id](Database& db) { return load_links(db, id); },
      [weak = weak_from_this()](const std::expected<std::vector<StoredLink>, std::string>& links) {
        const auto city = weak.lock();
        if (!city) return;
        city->frontier_.looking = false;
        if (!links) return;
        city->mind_neighbours(*links);
        city->trade(*links);
      });
}

void LiveCity::mind_neighbours(const std::vector<StoredLink>& links) {
  const bool ran_for_neighbours = runs_for_neighbours();
  frontier_.linked = !links.empty();
  frontier_.neighbour_watched = std::ranges::any_of(links, &StoredLink::neighbour_watched);
  // Its shard sets its pace at each visit.
  if (runs_for_neighbours() != ran_for_neighbours) surroundings_.wake(facts_.id);

  const auto now = wire::Clock::now();
  if (!watched() || links.empty() || now < frontier_.next_call) return;
  frontier_.next_call = now + kTimeBetweenCalls;
  std::vector<std::string> neighbours(links.size());
  std::ranges::transform(links, neighbours.begin(), &StoredLink::neighbour);
  surroundings_.store.write(
      surroundings_.loop,
      [id = facts_.id](Database& db) { note_watched(db, id, kSecondsKeptAwake); },
      [&surroundings = surroundings_, neighbours](const auto& /*noted_or_not*/) {
        for (const std::string& neighbour : neighbours) surroundings.wake(neighbour);
      });
}

// Only in a city that runs: one that took in workers and then stood still would hold them.
void LiveCity::trade(const std::vector<StoredLink>& links) {
  if (simulation_->paused() || !(watched() || facts_.always_on || runs_for_neighbours())) return;
  auto clearance = clear_customs(*simulation_, links);
  if (!clearance) return;
  journal(
      [id = facts_.id, record = next_record(kNoPlayer, 0, std::move(clearance->entry)),
       updates = std::move(clearance->updates)](Database& db) {
        append_record(db, id, record);
        for (const BorderUpdate& update : updates)
          save_border(db, id, record.progress.frame, update);
      },
      [](const auto& /*written*/) {});
}

}  // namespace borough::server
