#include "server/host/journal.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/view.hpp"
#include "server/access/limits.hpp"
#include "server/host/customs.hpp"
#include "server/store/journal.pb.h"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::size_t kMaxSnapshotBytes = 256U << 20U;
constexpr int kNumbersPerEdit = 4;

[[noreturn]] void damaged(const Record& record) {
  throw std::runtime_error(fmt::format("journal record {} is damaged", record.progress.record));
}

std::uint32_t number_for(Tile tile) { return number_of(tile.id) * 256 + tile.flags; }
Tile tile_for(std::uint32_t number) {
  return {static_cast<TileId>(number / 256), static_cast<TileFlags>(number % 256)};
}

Effect effect_in(const pb::JournalEntry& entry) {
  Effect effect{.cost = entry.cost()};
  for (int at = 0; at + kNumbersPerEdit <= entry.edits_size(); at += kNumbersPerEdit)
    effect.tiles.push_back({{codec::clamped(entry.edits(at)), codec::clamped(entry.edits(at + 1))},
                            tile_for(entry.edits(at + 2)),
                            tile_for(entry.edits(at + 3))});
  const auto& streets = entry.street_edits();
  for (int at = 0; at + kNumbersPerEdit <= streets.size(); at += kNumbersPerEdit)
    effect.streets.push_back({{codec::clamped(streets[at]), codec::clamped(streets[at + 1])},
                              static_cast<std::uint8_t>(streets[at + 2]),
                              static_cast<std::uint8_t>(streets[at + 3])});
  return effect;
}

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

bool is_reversal(const pb::JournalEntry& entry) { return entry.has_undoes() || entry.has_redoes(); }

// Brings a snapshot up to date. As long as the city follows the course that it took before, it is
// run and given the same commands. Under other rules it would not, so then it stands still, and
// each build has the effect that was recorded.
class Replay {
 public:
  Replay(Simulation& city, bool same_rules) : city_(city), on_course_(same_rules) {}

  bool on_course() const { return on_course_; }

  void run_to(std::int64_t frame) {
    if (on_course_ && frame > city_.frame()) city_.advance(frame - city_.frame());
  }

  void apply(const Record& record, const pb::JournalEntry& entry, const Effect& effect) {
    run_to(record.progress.frame);
    if (entry.has_attended()) {
      city_.set_attended(entry.attended());
      return;
    }
    if (entry.has_exchange()) {
      // Off course, the counts come to differ from the store's, and the links are reset.
      if (on_course_) replay_exchange(city_, entry.exchange());
      return;
    }
    if (is_reversal(entry)) {
      impose(record, effect);
      return;
    }
    const auto command = codec::from_pb(entry.command());
    if (!command) damaged(record);
    if (!std::holds_alternative<BuildCommand>(*command)) {
      if (on_course_ || std::holds_alternative<SetCommand>(*command))
        on_course_ = city_.apply(*command).has_value() && on_course_;
      return;
    }
    Effect lacking = effect;
    if (on_course_) {
      const Outcome outcome = city_.apply(*command);
      if (outcome && *outcome == effect) return;
      if (outcome) lacking.cost -= outcome->cost;
      on_course_ = false;
    }
    impose(record, lacking);
  }

 private:
  void impose(const Record& record, const Effect& effect) {
    for (const TileEdit& edit : effect.tiles)
      if (!city_.tiles().contains(edit.pos) || !is_known(edit.after.id)) damaged(record);
    city_.impose(effect);
  }

  Simulation& city_;
  bool on_course_;
};

RecoveredCity recover_from(const Snapshot& snapshot, const StoredCity& stored,
                           const RuleSet& rules) {
  auto loaded = rules.load(codec::decompress(snapshot.state, kMaxSnapshotBytes));
  if (!loaded) throw std::runtime_error(loaded.error());
  RecoveredCity city{stored.facts, std::move(*loaded), stored.progress};
  city.society = stored.society;

  Replay replay(*city.simulation, snapshot.rules_version == rules.description().version);
  for (const Record& record : stored.journal) {
    pb::JournalEntry entry;
    if (!entry.ParseFromString(record.entry)) damaged(record);
    const Effect effect = effect_in(entry);
    if (!entry.has_attended() && !entry.has_exchange()) city.receipts.add(record, effect);
    if (entry.command().has_build()) city.builds.add(record, effect, entry.era());
    if (is_reversal(entry))
      city.builds.add(record,
                      {entry.has_redoes(), std::max(entry.undoes(), entry.redoes()), effect});
    if (record.progress.record > snapshot.progress.record) replay.apply(record, entry, effect);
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

std::string entry_for(const Command& command, const Effect& effect, std::int64_t era) {
  pb::JournalEntry entry = entry_with(effect);
  *entry.mutable_command() = codec::to_pb(command);
  entry.set_era(era);
  return entry.SerializeAsString();
}

std::string entry_for(const Reversal& reversal) {
  pb::JournalEntry entry = entry_with(reversal.effect);
  if (reversal.redo)
    entry.set_redoes(reversal.build);
  else
    entry.set_undoes(reversal.build);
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
  receipts_.push_back(
      {record.player, record.once, record.progress.record, effect.cost, effect.tiles.size()});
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
