#include "server/host/shard.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/access/limits.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

using wire::Clock;

constexpr std::chrono::seconds kTendingInterval{2};
// An empty city stands still at once, but stays in memory for a script's next command.
constexpr std::chrono::seconds kLingering{3};
// Keeps a city from spinning while the disk stays full.
constexpr std::chrono::seconds kPauseBeforeReloading{1};

Pace pace_of(const LiveCity& city) {
  if (city.watched()) return Pace::Watched;
  return city.facts().always_on && !city.simulation().paused() ? Pace::InRuns : Pace::Still;
}

OrError<RecoveredCity> recover_stored(
    const std::expected<std::optional<StoredCity>, std::string>& stored) {
  if (!stored) return store_failed(stored.error());
  if (!*stored) return refuse(pb::Error::NOT_FOUND, "the city has been deleted");
  auto city = recover(**stored);
  if (!city) return refuse(pb::Error::STORAGE, "the city cannot be loaded: " + city.error());
  return std::move(*city);
}

}  // namespace

Shard::Shard(wire::Loop& loop, Store& store, Metrics& metrics)
    : surroundings_{loop, store, metrics, [this](const LiveCity& city) { reload(city); }},
      schedule_(Clock::now()),
      frame_timer_(loop),
      tending_timer_(loop) {}

void Shard::visit(const std::string& id, Visit visit) {
  loop().post([this, id, visit = std::move(visit)]() mutable {
    if (stopped_) return;
    if (berths_.empty()) tending_timer_.after(kTendingInterval, [this] { tend(); });
    BerthPtr& berth = berths_[id];
    if (!berth) {
      berth = std::make_shared<Berth>();
      load(id, berth);
    }
    if (berth->city)
      run_visit(*berth, visit);
    else
      berth->waiting.push_back(std::move(visit));
  });
}

void Shard::peek(const std::string& id, std::move_only_function<void(const LiveCity*)> visit) {
  loop().post([this, id, visit = std::move(visit)]() mutable {
    const auto found = berths_.find(id);
    visit(found == berths_.end() ? nullptr : found->second->city.get());
  });
}

void Shard::remove(const std::string& id, std::move_only_function<void(OrError<void>)> then) {
  surroundings_.store.write(
      loop(), [id](Database& db) { delete_city(db, id); },
      [this, id, then = std::move(then)](const std::expected<void, std::string>& deleted) mutable {
        if (!deleted) {
          then(store_failed(deleted.error()));
          return;
        }
        log_info(fmt::format("city {} is deleted", id));
        close(id, refuse(pb::Error::NOT_FOUND, "the city has been deleted").error());
        then({});
      });
}

void Shard::stop() {
  loop().call([this] {
    stopped_ = true;
    for (const auto& [id, berth] : berths_) {
      if (!berth->city) continue;
      schedule_.catch_up(*berth->city, Clock::now());
      berth->city->take_snapshot();
      unload(*berth);
    }
    berths_.clear();
    frame_timer_.cancel();
    tending_timer_.cancel();
  });
  worker_.stop();
}

void Shard::load(const std::string& id, const BerthPtr& berth) {
  surroundings_.store.read(
      worker_, [id](Database& db) { return load_city(db, id, limits::kRememberedCommands); },
      [this, id, weak = std::weak_ptr(berth)](const auto& stored) {
        loop().post([this, id, weak, city = recover_stored(stored)]() mutable {
          // It may have been deleted meanwhile.
          if (const auto waiting = weak.lock()) finish_loading(id, waiting, std::move(city));
        });
      });
}

void Shard::finish_loading(const std::string& id, const BerthPtr& berth,
                           OrError<RecoveredCity> loaded) {
  if (!loaded) {
    log_warning(fmt::format("city {}: {}", id, loaded.error().message()));
    close(id, loaded.error());
    return;
  }
  loaded->progress.epoch = std::max(loaded->progress.epoch + 1, berth->least_epoch);
  berth->city = std::make_shared<LiveCity>(std::move(*loaded), surroundings_);
  // Before any new record: the next replay must start from what this one came to.
  berth->city->take_snapshot();
  for (Visit& visit : std::exchange(berth->waiting, {})) run_visit(*berth, visit);
}

void Shard::reload(const LiveCity& city) {
  const std::string id = city.facts().id;
  log_warning(fmt::format("city {} lost a write, and is reloaded from the store", id));
  const BerthPtr berth = berths_.at(id);
  berth->least_epoch = city.epoch() + 1;
  berth->waiting.emplace_back([viewers = city.viewers()](const OrError<LiveCity*>& reloaded) {
    for (const auto& [viewer, layers] : viewers) {
      if (reloaded)
        (*reloaded)->add_viewer(viewer, layers);
      else
        turn_out(viewer, reloaded.error());
    }
  });
  unload(*berth);
  berth->reloading.emplace(loop()).after(kPauseBeforeReloading,
                                         [this, id] { load(id, berths_.at(id)); });
}

void Shard::run_visit(Berth& berth, Visit& visit) {
  LiveCity& city = *berth.city;
  berth.last_used = Clock::now();
  schedule_.catch_up(city, berth.last_used);
  visit(&city);
  schedule_.set_pace(city, pace_of(city), berth.last_used);
  arm_frame_timer();
}

void Shard::unload(Berth& berth) {
  schedule_.set_pace(*berth.city, Pace::Still, Clock::now());
  berth.city.reset();
  arm_frame_timer();
}

void Shard::close(const std::string& id, const pb::Error& cause) {
  const auto closed = berths_.extract(id);
  if (!closed) return;
  Berth& berth = *closed.mapped();
  for (Visit& visit : berth.waiting) visit(std::unexpected(cause));
  if (!berth.city) return;
  for (const auto& [viewer, layers] : berth.city->viewers()) turn_out(viewer, cause);
  unload(berth);
}

void Shard::arm_frame_timer() {
  const auto due = schedule_.next_due();
  if (std::exchange(armed_for_, due) == due) return;
  if (due)
    frame_timer_.at(*due, [this, due] { run_frames(*due); });
  else
    frame_timer_.cancel();
}

// One slot at a time, so that commands get their turn however late the frames are.
void Shard::run_frames(Clock::time_point due) {
  const auto began = Clock::now();
  {
    const wire::Loop::Batch deltas;
    lost_ += schedule_.run_next(began);
  }
  surroundings_.metrics.observe(Timing::Lateness, began - due);
  surroundings_.metrics.observe(Timing::Tick, Clock::now() - began);
  armed_for_.reset();
  arm_frame_timer();
}

void Shard::tend() {
  const auto now = Clock::now();
  std::erase_if(berths_, [now](const auto& entry) {
    const Berth& berth = *entry.second;
    if (!berth.city) return false;
    const bool sleeps = !berth.city->watched() && !berth.city->facts().always_on &&
                        now - berth.last_used >= kLingering;
    if (sleeps)
      berth.city->take_snapshot();
    else
      berth.city->keep_store_close();
    return sleeps;
  });
  if (const std::chrono::duration<double> lost = std::exchange(lost_, {}); lost.count() > 0) {
    surroundings_.metrics.add(Total::LostSeconds, lost.count());
    log_warning(fmt::format("overloaded: a thread's cities lost {:.2f} s", lost.count()));
  }
  if (!berths_.empty()) tending_timer_.after(kTendingInterval, [this] { tend(); });
}

}  // namespace borough::server
