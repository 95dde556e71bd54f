#include "server/host/shard.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

using wire::Clock;

// Keeps a city from spinning while the disk stays full.
constexpr std::chrono::seconds kPauseBeforeReloading{1};

// Past this, a city's keyframe or snapshot holds up its loop for several milliseconds.
constexpr int kHeavyArea = 256 * 256;

Pace pace_of(const LiveCity& city) {
  if (city.watched() || (city.runs_for_neighbours() && !city.simulation().paused()))
    return Pace::Watched;
  return city.facts().always_on && !city.simulation().paused() ? Pace::InRuns : Pace::Still;
}

OrError<RecoveredCity> recover_stored(const OrError<StoredCity>& stored) {
  if (!stored) return std::unexpected(stored.error());
  auto city = recover(*stored);
  if (!city) return refuse(pb::Error::STORAGE, "the city cannot be loaded: " + city.error());
  return std::move(*city);
}

}  // namespace

Shard::Shard(wire::Loop& loop, Store& store, Metrics& metrics, std::vector<Shard*> annexes,
             std::function<void(const std::string&)> wake)
    : surroundings_{loop,
                    store,
                    metrics,
                    [this](const LiveCity& city) { reload(city); },
                    std::move(wake),
                    [this](const LiveCity& city) { load_again(city); }},
      frame_timer_(loop),
      tending_timer_(loop),
      annexes_(std::move(annexes)) {}

void Shard::visit(const std::string& id, Visit visit) {
  loop().post([this, id, visit = std::move(visit)]() mutable {
    if (stopped_) return;
    if (Shard* annex = annex_of(id)) {
      annex->visit(id, std::move(visit));
      return;
    }
    start_tending();
    BerthPtr& berth = berths_[id];
    if (!berth) {
      berth = std::make_shared<Berth>();
      load(id, berth);
    }
    run_visit(*berth, visit);
  });
}

void Shard::peek(const std::string& id, std::move_only_function<void(const LiveCity*)> visit) {
  loop().post([this, id, visit = std::move(visit)]() mutable {
    if (Shard* annex = annex_of(id)) {
      annex->peek(id, std::move(visit));
      return;
    }
    const auto found = berths_.find(id);
    visit(found == berths_.end() ? nullptr : found->second->city.get());
  });
}

void Shard::remove(const std::string& id, std::move_only_function<void(OrError<void>)> then) {
  surroundings_.store.write(
      loop(), [id](Database& db) { delete_city(db, id, limits::kDeletedCitiesEach); },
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
    for (const auto& [id, berth] : berths_)
      if (berth->city) save_and_unload(*berth);
    berths_.clear();
    frame_timer_.cancel();
    tending_timer_.cancel();
  });
  worker_.stop();
}

void Shard::load(const std::string& id, const BerthPtr& berth) {
  fetch_city(surroundings_.store, worker_, id,
             [this, id, weak = std::weak_ptr(berth)](const auto& stored) {
               loop().post([this, id, weak, city = recover_stored(stored)]() mutable {
                 // It may have been deleted meanwhile.
                 if (const auto waiting = weak.lock()) finish_loading(id, waiting, std::move(city));
               });
             });
}

void Shard::finish_loading(const std::string& id, const BerthPtr& berth,
                           OrError<RecoveredCity> loaded) {
  const bool moved = !loaded && has_moved(loaded.error());
  if (surroundings_.store.tenure() != nullptr && !moved && !berth->lease)
    berth->lease = std::make_unique<Lease>(surroundings_.store, loop(), id);
  if (!loaded) {
    if (!moved) log_warning(fmt::format("city {}: {}", id, loaded.error().message()));
    close(id, loaded.error());
    return;
  }
  if (!annexes_.empty() && loaded->simulation->tiles().size().area() > kHeavyArea) {
    move_to_annex(id, std::move(*loaded));
    return;
  }
  loaded->progress.epoch = std::max(loaded->progress.epoch + 1, berth->least_epoch);
  berth->city =
      std::make_shared<LiveCity>(std::move(*loaded), surroundings_, berth->standings_changed_at);
  // Before any new record: the next replay must start from what this one came to.
  berth->city->take_snapshot();
  berth->city->look_across();
  for (Visit& visit : std::exchange(berth->waiting, {})) run_visit(*berth, visit);
}

void Shard::reload(const LiveCity& city) {
  const std::string id = city.facts().id;
  log_warning(fmt::format("city {} lost a write, and is reloaded from the store", id));
  const BerthPtr berth = berths_.at(id);
  unload_for_now(*berth);
  berth->reloading.emplace(loop()).after(kPauseBeforeReloading,
                                         [this, id] { load(id, berths_.at(id)); });
}

void Shard::load_again(const LiveCity& city) {
  const std::string id = city.facts().id;
  unload_for_now(*berths_.at(id));
  load(id, berths_.at(id));
}

// Its viewers get a keyframe once it is loaded again.
void Shard::unload_for_now(Berth& berth) {
  berth.least_epoch = berth.city->epoch() + 1;
  berth.standings_changed_at = berth.city->standings_changed_at();
  berth.waiting.emplace_back([viewers = berth.city->viewers()](const OrError<LiveCity*>& reloaded) {
    for (const auto& [viewer, layers] : viewers) {
      if (reloaded)
        (*reloaded)->add_viewer(viewer, layers);
      else
        turn_out(viewer, reloaded.error());
    }
  });
  unload(berth);
}

Shard* Shard::annex_of(const std::string& id) const {
  const auto found = moved_.find(id);
  return found == moved_.end() ? nullptr : found->second;
}

// A running city goes by way of the store, so that nothing under way here can touch it there.
void Shard::move_to_annex(const std::string& id, std::optional<RecoveredCity> loaded) {
  const BerthPtr berth = std::move(berths_.extract(id).mapped());
  berth->reloading.reset();
  if (berth->city) {
    berth->city->take_snapshot();
    unload_for_now(*berth);
  }
  Shard* annex = moved_[id] =
      std::ranges::min(annexes_, {}, [](const Shard* each) { return each->adopted_.load(); });
  ++annex->adopted_;
  log_info(fmt::format("city {} is heavy, and moves to a thread for heavy cities", id));
  annex->loop().post([annex, id, berth, loaded = std::move(loaded)]() mutable {
    annex->adopt(id, berth, std::move(loaded));
  });
}

void Shard::adopt(const std::string& id, const BerthPtr& berth,
                  std::optional<RecoveredCity> loaded) {
  start_tending();
  berths_[id] = berth;
  if (loaded)
    finish_loading(id, berth, std::move(*loaded));
  else
    load(id, berth);
}

void Shard::run_visit(Berth& berth, Visit& visit) {
  if (!berth.city) {
    berth.waiting.push_back(std::move(visit));
    return;
  }
  const std::shared_ptr<LiveCity> held = berth.city;  // A rollback unloads it.
  LiveCity& city = *held;
  berth.last_used = Clock::now();
  schedule_.catch_up(city);
  visit(&city);
  if (!berth.city) return;
  schedule_.set_pace(city, pace_of(city));
  arm_frame_timer();
}

void Shard::unload(Berth& berth) {
  schedule_.set_pace(*berth.city, Pace::Still);
  berth.city.reset();
  arm_frame_timer();
}

void Shard::save_and_unload(Berth& berth) {
  schedule_.catch_up(*berth.city);
  berth.city->take_snapshot();
  unload(berth);
}

void Shard::close(const std::string& id, const pb::Error& cause) {
  if (Shard* annex = annex_of(id))
    annex->loop().post([annex, id, cause] { annex->close(id, cause); });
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
    frame_timer_.at(*due, [this] { run_frames(); });
  else
    frame_timer_.cancel();
}

void Shard::run_frames() {
  Metrics& metrics = surroundings_.metrics;
  const auto began = Clock::now();
  {
    const wire::Loop::Batch deltas;
    schedule_.run_due([&](Clock::duration late) { metrics.observe(Timing::Lateness, late); });
  }
  metrics.observe(Timing::Tick, Clock::now() - began);
  armed_for_.reset();
  arm_frame_timer();
}

}  // namespace borough::server
