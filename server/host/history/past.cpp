#include "server/host/history/past.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/overlay.hpp"
#include "proto/codec/view.hpp"
#include "server/access/limits.hpp"
#include "server/host/history/scan.hpp"
#include "server/host/replay.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

bool run_on(Past& past, Moment to, wire::Clock::time_point deadline) {
  if (!past.on_course || past.simulation->paused()) past.moment = std::max(past.moment, to);
  for (; past.moment < to; ++past.moment) {
    if (wire::Clock::now() >= deadline) return false;
    past.simulation->advance(1);
  }
  return true;
}

// False where the way ends: the journal has been thinned, a rollback lies across it, or time is up.
bool step_over(Past& past, const DatedRecord& next, Moment to, wire::Clock::time_point deadline) {
  if (next.record.progress.record != past.record + 1) return false;
  if (!run_on(past, std::min(to, next.moment - 1), deadline) || next.moment > to ||
      wire::Clock::now() >= deadline)
    return false;
  const pb::JournalEntry entry = entry_in(next.record);
  if (entry.has_rolls_back_to()) return false;
  Replay replay(*past.simulation, past.on_course);
  replay.apply(next.record, entry, effect_in(entry));
  past.on_course = replay.on_course();
  past.moment = next.moment;
  ++past.record;
  return true;
}

pb::Keyframe picture_of(const Simulation& city) {
  pb::Keyframe keyframe;
  const codec::TileEncoder tiles(city.tiles());
  const std::vector<std::int64_t> figures = city.figures();
  keyframe.set_rules(city.rules().name);
  *keyframe.mutable_tiles() = codec::pack_tiles(tiles.view());
  keyframe.mutable_figures()->Assign(figures.begin(), figures.end());
  keyframe.set_view_hash(codec::view_hash(tiles.view(), figures));
  *keyframe.mutable_movers() = codec::to_pb(city.movers());
  if (const auto streets = index_by_name(city.rules().overlays, kStreetsOverlay)) {
    pb::OverlayUpdate& layer = *keyframe.add_overlays();
    layer = codec::OverlayLevels(city.overlay(*streets), OverlayScale::Streets).encode_all();
    layer.set_index(*streets);
  }
  return keyframe;
}

}  // namespace

OrError<Past> TimeMachine::set_out(const std::string& city, const RuleSet& rules, Moment moment) {
  constexpr int kStopsTried = 3;
  Moment at_latest = moment;
  for (int tried = 0; tried < kStopsTried; ++tried) {
    const auto stop = fetch(store_, [&](Database& db) { return stop_before(db, city, at_latest); });
    if (!stop) break;
    const auto kept = std::ranges::find_if(recent_, [&](const Past& past) {
      return past.city == city && past.from == stop->moment && past.moment <= moment;
    });
    if (kept != recent_.end()) {
      Past past = std::move(*kept);
      recent_.erase(kept);
      return past;
    }
    const Snapshot snapshot = fetch(store_, [&](Database& db) { return snapshot_at(db, *stop); });
    try {
      return Past{city,
                  stop->moment,
                  stop->moment,
                  stop->record,
                  snapshot.rules_version == rules.description().version,
                  open_snapshot(rules, snapshot)};
    } catch (const std::exception& error) {
      log_warning(fmt::format("a snapshot of city {} is of no use: {}", city, error.what()));
      at_latest = stop->moment - 1;
    }
  }
  if (at_latest < moment)
    return refuse(pb::Error::STORAGE, "the snapshots of that time are damaged");
  return refuse(pb::Error::OUT_OF_RANGE,
                fmt::format("moment {} is before the city's history begins", moment));
}

OrError<Past> TimeMachine::travel(const std::string& city, Moment moment,
                                  wire::Clock::time_point deadline) {
  const Chronicle chronicle = fetch(store_, [&](Database& db) { return chronicle_of(db, city); });
  const RuleSet* rules = find_rule_set(chronicle.rules);
  if (rules == nullptr)
    return refuse(pb::Error::STORAGE, fmt::format("this server has no {} rules", chronicle.rules));
  moment = std::min(moment, chronicle.last);
  auto past = set_out(city, *rules, moment);
  if (!past || past->moment == moment) return past;
  scan_journal(store_, city, {.first = past->record + 1, .last = chronicle.records},
               [&](const DatedRecord& next) { return step_over(*past, next, moment, deadline); });
  if (past->record == chronicle.records) run_on(*past, moment, deadline);
  return past;
}

OrError<Past> TimeMachine::arrive(const std::string& city, Moment moment) {
  const Moment last = fetch(store_, [&](Database& db) { return chronicle_of(db, city).last; });
  if (moment > last)
    return refuse(pb::Error::OUT_OF_RANGE,
                  fmt::format("moment {} has not come; the latest is {}", moment, last));
  auto past = travel(city, moment, wire::Clock::now() + limits::kTimeToArrive);
  if (past && past->moment < moment)
    return refuse(pb::Error::OUT_OF_RANGE,
                  fmt::format("the history no longer holds moment {}; the nearest before it is {}",
                              moment, past->from));
  return past;
}

OrError<pb::Glimpse> TimeMachine::glimpse(const std::string& city, const pb::Seek& seek) {
  std::chrono::milliseconds patience = limits::kTimeToSeek;
  if (seek.has_milliseconds())
    patience = std::min(patience, std::chrono::milliseconds(seek.milliseconds()));
  used_ = true;
  auto past = travel(city, seek.moment(), wire::Clock::now() + patience);
  if (!past) return std::unexpected(past.error());
  pb::Glimpse glimpse;
  glimpse.set_moment(past->moment);
  *glimpse.mutable_view() = picture_of(*past->simulation);
  if (std::ssize(recent_) == limits::kPastsKept) recent_.erase(recent_.begin());
  recent_.push_back(std::move(*past));
  return glimpse;
}

void TimeMachine::forget_unused() {
  if (!std::exchange(used_, false)) recent_.clear();
}

}  // namespace borough::server
