#include "server/host/replay.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "core/world/catalogue.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "server/host/customs.hpp"

namespace borough::server {
namespace {

constexpr std::size_t kMaxSnapshotBytes = 256U << 20U;
constexpr int kNumbersPerEdit = 4;

[[noreturn]] void damaged(const Record& record) {
  throw std::runtime_error(fmt::format("journal record {} is damaged", record.progress.record));
}

Tile tile_for(std::uint32_t number) {
  return {static_cast<TileId>(number / 256), static_cast<TileFlags>(number % 256)};
}

}  // namespace

std::unique_ptr<Simulation> open_snapshot(const RuleSet& rules, const Snapshot& compressed) {
  auto loaded = rules.load(codec::decompress(compressed.state, kMaxSnapshotBytes));
  if (!loaded) throw std::runtime_error(loaded.error());
  return std::move(*loaded);
}

pb::JournalEntry entry_in(const Record& record) {
  pb::JournalEntry entry;
  if (!entry.ParseFromString(record.entry)) damaged(record);
  return entry;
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

void Replay::run_to(std::int64_t frame) {
  if (on_course_ && frame > city_.frame()) city_.advance(frame - city_.frame());
}

void Replay::apply(const Record& record, const pb::JournalEntry& entry, const Effect& effect) {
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
  if (entry.has_rolls_back_to()) throw std::runtime_error("the city has been rolled back since");
  if (is_reversal(entry) || entry.has_reverts()) {
    impose(record, effect);
    if (entry.caught_up()) city_.catch_up();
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

void Replay::impose(const Record& record, const Effect& effect) {
  for (const TileEdit& edit : effect.tiles)
    if (!city_.tiles().contains(edit.pos) || !is_known(edit.after.id)) damaged(record);
  city_.impose(effect);
}

}  // namespace borough::server
