#include "server/host/history/annals.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"
#include "proto/codec/convert.hpp"
#include "server/access/limits.hpp"
#include "server/access/players.hpp"
#include "server/host/history/scan.hpp"
#include "server/host/replay.hpp"

namespace borough::server {
namespace {

pb::Deed::Kind kind_of_deed(const pb::JournalEntry& entry) {
  if (entry.has_undoes()) return pb::Deed::UNDO;
  if (entry.has_redoes()) return pb::Deed::REDO;
  if (entry.has_reverts()) return pb::Deed::REVERT;
  return entry.has_rolls_back_to() ? pb::Deed::ROLLBACK : pb::Deed::COMMAND;
}

pb::Deed deed_of(Store& store, const DatedRecord& dated, const pb::JournalEntry& entry,
                 const Effect& effect) {
  pb::Deed deed;
  deed.set_record(dated.record.progress.record);
  deed.set_moment(dated.moment);
  deed.set_at(dated.at);
  deed.set_player(dated.record.player);
  deed.set_name(dated.name);
  deed.set_kind(kind_of_deed(entry));
  if (entry.has_command()) *deed.mutable_command() = entry.command();
  if (entry.has_reverts())
    deed.set_reverted_name(
        fetch(store, [&](Database& db) { return name_of_player(db, entry.reverts().player()); }));
  deed.set_cost(effect.cost);
  deed.set_tiles_changed(std::max(effect.tiles.size(), effect.streets.size()));
  return deed;
}

bool works_on(const Effect& effect, TilePos pos) {
  const auto edit = std::ranges::find(effect.tiles, pos, &TileEdit::pos);
  return (edit != effect.tiles.end() && !only_rejoins(*edit)) ||
         std::ranges::count(effect.streets, pos, &StreetEdit::pos) > 0;
}

void count_into(pb::Absence::Tally& tally, const DatedRecord& dated) {
  const pb::JournalEntry entry = entry_in(dated.record);
  const Effect effect = effect_in(entry);
  tally.set_player(dated.record.player);
  tally.set_name(dated.name);
  tally.set_commands(tally.commands() + 1);
  tally.set_spent(tally.spent() + effect.cost);
  if (entry.command().has_act()) return;  // A fire is not building work.
  for (const TileEdit& edit : effect.tiles) {
    if (!is_known(edit.after.id) || edit.before == edit.after || only_rejoins(edit)) continue;
    const TileKind kind = traits(edit.after.id).kind;
    if (entry.has_reverts())
      tally.set_tiles_reverted(tally.tiles_reverted() + 1);
    else if (kind == TileKind::Dirt || kind == TileKind::Debris || kind == TileKind::Water)
      tally.set_tiles_cleared(tally.tiles_cleared() + 1);
    else
      tally.set_tiles_built(tally.tiles_built() + 1);
  }
}

// Ends a scan that has read its share.
class ScanLimit {
 public:
  bool covers(const DatedRecord& dated) {
    bytes_ += std::ssize(dated.record.entry) + kBytesAroundEntry;
    return bytes_ < limits::kJournalBytesListed;
  }

 private:
  std::int64_t bytes_ = 0;
};

}  // namespace

std::int64_t history_budget(const Retention& retention, const std::string& rules) {
  const RuleSet* known = find_rule_set(rules);
  const bool has_lanes =
      known != nullptr && index_by_name(known->description().overlays, kStreetsOverlay);
  return retention.city_megabytes * kBytesPerMegabyte * (has_lanes ? 10 : 1);
}

pb::Mark to_pb(const Mark& mark) {
  pb::Mark message;
  message.set_number(mark.number);
  message.set_kind(mark.kind);
  message.set_moment(mark.moment);
  message.set_at(mark.at);
  message.set_month(mark.month);
  message.set_text(mark.text);
  message.set_name(mark.name);
  return message;
}

pb::Timeline timeline_of(Store& store, const std::string& city, const Retention& retention) {
  const auto [chronicle, stops, marks] = fetch(store, [&](Database& db) {
    return std::tuple(chronicle_of(db, city), stops_of(db, city), marks_of(db, city));
  });
  pb::Timeline timeline;
  timeline.set_last(chronicle.last);
  timeline.set_bytes(chronicle.bytes);
  timeline.set_budget(history_budget(retention, chronicle.rules));
  const std::size_t count = std::min(stops.size(), limits::kStopsListed);
  for (std::size_t index = 0; index < count; ++index) {
    const Stop& stop = stops[index * (stops.size() - 1) / std::max<std::size_t>(count - 1, 1)];
    pb::Stop& listed = *timeline.add_stops();
    listed.set_moment(stop.moment);
    listed.set_at(stop.at);
    listed.set_month(stop.month);
    listed.set_population(stop.population);
  }
  for (const Mark& mark : marks) *timeline.add_marks() = to_pb(mark);
  return timeline;
}

pb::Log log_of(Store& store, const std::string& city, const pb::LogQuery& query) {
  const Chronicle chronicle = fetch(store, [&](Database& db) { return chronicle_of(db, city); });
  const std::int64_t records = chronicle.records;
  const Lineage lineage = fetch(store, [&](Database& db) { return Lineage(db, city); });
  const int count = query.count() == 0
                        ? limits::kDeedsListed
                        : std::min(codec::clamped(query.count()), limits::kDeedsListed);
  const bool from_the_end = query.before() == 0 || std::cmp_greater(query.before(), records);
  const TilePos tile = codec::from_pb(query.tile());
  RecordQuery wanted{.last = from_the_end ? records : static_cast<std::int64_t>(query.before()) - 1,
                     .newest_first = true,
                     .by_players = true,
                     .player = static_cast<PlayerId>(query.span().player()),
                     .area = query.has_tile() ? area_of(tile) : 0};
  wanted.first = std::max<std::int64_t>(wanted.last - limits::kRecordsSearched, 1);

  pb::Log log;
  log.set_rules(chronicle.rules);
  log.set_next(wanted.first > 1 ? wanted.first : 0);
  ScanLimit limit;
  scan_journal(store, city, wanted, [&](const DatedRecord& dated) {
    const std::int64_t record = dated.record.progress.record;
    if (is_before(dated, query.span())) {
      log.clear_next();
      return false;
    }
    const pb::JournalEntry entry = entry_in(dated.record);
    const Effect effect = effect_in(entry);
    if (is_within(dated, query.span()) &&
        (!query.has_tile() || (lineage.holds(record) && works_on(effect, tile))))
      (*log.add_deeds() = deed_of(store, dated, entry, effect))
          .set_rolled_back(!lineage.holds(record));
    if (log.deeds_size() < count && limit.covers(dated)) return true;
    log.set_next(record);
    return false;
  });
  return log;
}

pb::Absence absence_of(Store& store, const std::string& city, PlayerId player) {
  pb::Absence absence;
  const auto parting = fetch(store, [&](Database& db) { return last_parting(db, city, player); });
  if (!parting) return absence;
  pb::Stop& left = *absence.mutable_left();
  left.set_moment(parting->moment);
  left.set_at(parting->at);
  left.set_month(parting->month);
  left.set_population(parting->population);
  absence.set_funds(parting->funds);
  for (const Mark& mark : fetch(store, [&](Database& db) { return marks_of(db, city); })) {
    if (mark.kind == pb::Mark::BUILDERS_LEFT)
      *absence.mutable_builders_left() = to_pb(mark);
    else if (mark.moment >= parting->moment && mark.player != player)
      *absence.add_marks() = to_pb(mark);
  }

  const auto records = fetch(store, [&](Database& db) { return chronicle_of(db, city).records; });
  const Lineage lineage = fetch(store, [&](Database& db) { return Lineage(db, city); });
  std::map<PlayerId, pb::Absence::Tally> tallies;
  ScanLimit limit;
  scan_journal(store, city,
               {.first = std::max<std::int64_t>(records - limits::kRecordsSearched, 1),
                .last = records,
                .newest_first = true,
                .by_players = true},
               [&](const DatedRecord& dated) {
                 if (dated.moment <= parting->moment) return false;
                 if (dated.record.player != player && lineage.holds(dated.record.progress.record))
                   count_into(tallies[dated.record.player], dated);
                 return limit.covers(dated);
               });
  std::multimap<std::uint32_t, const pb::Absence::Tally*, std::greater<>> busiest;
  for (const auto& [other, tally] : tallies)
    busiest.emplace(tally.tiles_built() + tally.tiles_cleared() + tally.tiles_reverted(), &tally);
  for (const auto& [tiles, tally] : busiest)
    if (absence.others_size() < limits::kPresentListed) *absence.add_others() = *tally;
  return absence;
}

bool is_before(const DatedRecord& record, const pb::Span& span) {
  return record.at < span.since() || record.moment < span.first_moment();
}

bool is_within(const DatedRecord& record, const pb::Span& span) {
  return !is_before(record, span) && (span.until() == 0 || record.at <= span.until()) &&
         (span.last_moment() == 0 || record.moment <= span.last_moment()) &&
         (span.player() == 0 || std::cmp_equal(record.record.player, span.player()));
}

bool only_rejoins(const TileEdit& edit) {
  if (!is_known(edit.before.id) || !is_known(edit.after.id)) return false;
  const auto networks = [](const TileTraits& tile) {
    return std::tuple(tile.kind, tile.road != 0, tile.rail != 0, tile.wire != 0);
  };
  const TileTraits& before = traits(edit.before.id);
  return (before.road | before.rail | before.wire) != 0 &&
         networks(before) == networks(traits(edit.after.id));
}

}  // namespace borough::server
