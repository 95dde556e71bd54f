#include "server/host/journal.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/view.hpp"
#include "server/access/limits.hpp"
#include "server/host/history/revert.hpp"
#include "server/host/replay.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

pb::JournalEntry entry_with(const Effect& effect) {
  pb::JournalEntry entry;
  entry.set_cost(effect.cost);
  for (const TileEdit& edit : effect.tiles) {
    entry.add_edits(edit.pos.x);
    entry.add_edits(edit.pos.y);
    entry.add_edits(number_for(edit.before));
    entry.add_edits(number_for(edit.after));
  }
  for (const StreetEdit& edit : effect.streets)
    for (const int number : {edit.pos.x, edit.pos.y, int{edit.before}, int{edit.after}})
      entry.add_street_edits(number);
  return entry;
}

RecoveredCity recover_from(const Snapshot& snapshot, const StoredCity& stored,
                           const RuleSet& rules) {
  RecoveredCity city{stored.facts, open_snapshot(rules, snapshot), stored.progress};
  city.society = stored.society;

  Replay replay(*city.simulation, snapshot.rules_version == rules.description().version);
  for (const Record& record : stored.journal) {
    const bool is_replayed = record.progress.record > snapshot.progress.record;
    pb::JournalEntry entry;
    if (is_replayed) {
      entry = entry_in(record);
    } else if (!entry.ParseFromString(record.entry)) {
      city.builds = {};  // The snapshot has its effect, so only undoing past it is lost.
      continue;
    }
    const Effect effect = effect_in(entry);
    if (!entry.has_attended() && !entry.has_exchange()) city.receipts.add(record, effect);
    if (entry.has_rolls_back_to()) city.builds = {};
    if (entry.command().has_build() || entry.has_reverts())
      city.builds.add(record, effect, entry.era());
    if (is_reversal(entry))
      city.builds.add(record,
                      {entry.has_redoes(), std::max(entry.undoes(), entry.redoes()), effect});
    if (is_replayed) replay.apply(record, entry, effect);
  }
  replay.run_to(stored.progress.frame);

  if (!replay.on_course())
    log_info(fmt::format("city {} was saved under other rules; its builds are kept as recorded",
                         stored.facts.id));
  city.progress.frame = city.simulation->frame();
  city.from_snapshot_alone = replay.on_course() && &snapshot == stored.snapshots.data() &&
                             snapshot.progress.record == stored.progress.record &&
                             snapshot.progress.frame == stored.progress.frame;
  return city;
}

}  // namespace

std::string entry_for(const Command& command, const Effect& effect, std::int64_t era,
                      std::optional<std::int64_t> was) {
  pb::JournalEntry entry = entry_with(effect);
  *entry.mutable_command() = codec::to_pb(command);
  entry.set_era(era);
  if (was) entry.set_was(*was);
  return entry.SerializeAsString();
}

std::string entry_for(const Reversal& reversal) {
  pb::JournalEntry entry = entry_with(reversal.effect);
  if (reversal.redo)
    entry.set_redoes(reversal.build);
  else
    entry.set_undoes(reversal.build);
  entry.set_caught_up(true);
  return entry.SerializeAsString();
}

std::string entry_for(const RevertPlan& plan, std::int64_t era) {
  pb::JournalEntry entry = entry_with(plan.effect);
  entry.mutable_reverts()->set_player(plan.player);
  entry.mutable_reverts()->set_first_record(plan.first_record);
  entry.mutable_reverts()->set_last_record(plan.last_record);
  entry.set_caught_up(true);
  entry.set_era(era);
  return entry.SerializeAsString();
}

std::string entry_for_rollback(std::int64_t to_moment) {
  pb::JournalEntry entry;
  entry.set_rolls_back_to(to_moment);
  return entry.SerializeAsString();
}

std::string entry_for_attendance(bool attended) {
  pb::JournalEntry entry;
  entry.set_attended(attended);
  return entry.SerializeAsString();
}

Snapshot snapshot_of(const Simulation& city, const Progress& progress) {
  return {.progress = progress,
          .rules_version = city.rules().version,
          .state = city.save(),
          .population = figure_of(city, "population"),
          .month = figure_of(city, "month"),
          .thumbnail = codec::thumbnail_of(city.tiles()).SerializeAsString()};
}

std::int64_t figure_of(const Simulation& city, std::string_view name) {
  return city.figures()[index_by_name(city.rules().figures, name).value()];
}

pb::Applied Receipts::Receipt::answer() const {
  pb::Applied applied;
  applied.set_cost(cost);
  applied.set_tiles_changed(tiles_changed);
  applied.set_record(record);
  return applied;
}

pb::Applied Receipts::add(const Record& record, const Effect& effect) {
  if (std::ssize(receipts_) == limits::kRememberedCommands) receipts_.pop_front();
  receipts_.push_back({record.player, record.once, record.progress.record, effect.cost,
                       std::max(effect.tiles.size(), effect.streets.size())});
  return receipts_.back().answer();
}

std::optional<pb::Applied> Receipts::find(PlayerId player, std::uint64_t once) const {
  const auto found = std::ranges::find_if(receipts_, [&](const Receipt& receipt) {
    return receipt.once == once && receipt.player == player;
  });
  if (once == 0 || found == receipts_.end()) return std::nullopt;
  return found->answer();
}

std::expected<RecoveredCity, std::string> recover(const StoredCity& stored) {
  const RuleSet* rules = find_rule_set(stored.facts.rules);
  if (rules == nullptr)
    return std::unexpected(fmt::format("this server has no \"{}\" rules", stored.facts.rules));
  std::string cause = "it has no snapshot";
  for (const Snapshot& snapshot : stored.snapshots) {
    if (snapshot.rules_version > rules->description().version)
      return std::unexpected("it was saved by a later version of Borough");
    try {
      return recover_from(snapshot, stored, *rules);
    } catch (const std::exception& error) {
      cause = error.what();
      log_warning(fmt::format("a snapshot of city {} is of no use: {}", stored.facts.id, cause));
    }
  }
  return std::unexpected(cause);
}

}  // namespace borough::server
