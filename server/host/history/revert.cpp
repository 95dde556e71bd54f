#include "server/host/history/revert.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/build/joining.hpp"
#include "proto/codec/convert.hpp"
#include "server/access/limits.hpp"
#include "server/access/players.hpp"
#include "server/host/builds.hpp"
#include "server/host/history/annals.hpp"
#include "server/host/history/scan.hpp"
#include "server/host/replay.hpp"

namespace borough::server {
namespace {

// A record that is in force, and whether it is one of those to take back.
struct Work {
  std::int64_t record = 0;
  PlayerId player = kNoPlayer;
  bool chosen = false;
  pb::JournalEntry entry{};
};

// What one record did to one tile, and that tile's part of the price.
struct Coat {
  const Work* work = nullptr;
  std::optional<TileEdit> tile{};
  std::optional<StreetEdit> street{};
  Money share = 0;
  bool rejoins = false;  // It changed no more than the shape of a road, rail or wire.
};

// The chosen coats at the top of a tile, as one.
struct Restoration {
  std::optional<Tile> tile{};
  std::optional<std::uint8_t> street{};
  Money refund = 0;
};

// Fed records newest first, it tells a redo of a revert what that revert took back.
class Redos {
 public:
  void expect(const Work& work) {
    if (work.entry.has_redoes()) standing_for_[work.entry.redoes()] = work.record;
  }

  void meet_undone(const Record& record, std::map<std::int64_t, Work>& works) {
    const auto redo = standing_for_.find(record.progress.record);
    if (redo == standing_for_.end()) return;
    const pb::JournalEntry entry = entry_in(record);
    if (entry.has_redoes()) standing_for_[entry.redoes()] = redo->second;
    if (entry.has_reverts()) *works.at(redo->second).entry.mutable_reverts() = entry.reverts();
  }

 private:
  std::map<std::int64_t, std::int64_t> standing_for_;
};

// Oldest first, from the first that is chosen. A build and its undo cancel each other.
OrError<std::vector<Work>> gather_works(Store& store, const std::string& city,
                                        std::int64_t last_record, const pb::Span& span) {
  const Lineage lineage = fetch(store, [&](Database& db) { return Lineage(db, city); });
  std::map<std::int64_t, Work> works;
  std::map<std::int64_t, std::int64_t> undone_by;
  Redos redos;
  std::int64_t bytes = 0;
  scan_journal(store, city,
               {.first = 1, .last = last_record, .newest_first = true, .by_players = true},
               [&](const DatedRecord& dated) {
                 if (is_before(dated, span)) return false;
                 const std::int64_t record = dated.record.progress.record;
                 bytes += std::ssize(dated.record.entry) + kBytesAroundEntry;
                 if (const auto undo = undone_by.find(record); undo != undone_by.end()) {
                   works.erase(undo->second);
                   redos.meet_undone(dated.record, works);
                 } else if (lineage.holds(record)) {
                   const Work& work = works[record] = {
                       record, dated.record.player, is_within(dated, span), entry_in(dated.record)};
                   if (work.entry.has_undoes()) undone_by[work.entry.undoes()] = record;
                   redos.expect(work);
                 }
                 return bytes <= limits::kJournalBytesReverted;
               });
  if (bytes > limits::kJournalBytesReverted)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("a revert reaches back over at most {} MB of the log; choose a "
                              "later start, or roll the city back",
                              limits::kJournalBytesReverted / kBytesPerMegabyte));
  std::vector<Work> in_order;
  for (auto& [record, work] : works)
    if (work.chosen || !in_order.empty()) in_order.push_back(std::move(work));
  return in_order;
}

std::map<TilePos, Coat> coats_of(const Work& work) {
  const Effect effect = effect_in(work.entry);
  std::map<TilePos, Coat> coats;
  for (const TileEdit& edit : effect.tiles)
    if (!only_rejoins(edit)) coats[edit.pos].tile = edit;
  for (const StreetEdit& edit : effect.streets) coats[edit.pos].street = edit;
  // What the undo of a revert charged is refunded with the work that it brought back.
  Money cost = work.entry.has_undoes() ? std::min<Money>(effect.cost, 0) : effect.cost;
  auto sharers = std::ssize(coats);
  for (auto& [pos, coat] : coats) {
    coat.work = &work;
    coat.share = cost / sharers--;
    cost -= coat.share;
  }
  if (work.entry.has_reverts())
    for (const TileEdit& edit : effect.tiles)
      coats.try_emplace(edit.pos, Coat{.work = &work, .tile = edit, .rejoins = true});
  return coats;
}

bool takes_back(const Work& revert, const Work& work) {
  const pb::JournalEntry::Reverts& reverts = revert.entry.reverts();
  return std::cmp_equal(work.player, reverts.player()) &&
         std::cmp_greater_equal(work.record, reverts.first_record()) &&
         std::cmp_less_equal(work.record, reverts.last_record()) && (work.chosen || !revert.chosen);
}

// An earlier revert takes off the coats that it reverted, so that none is refunded twice and those
// below can be reached.
void lay_coat(std::vector<Coat>& coats, const Coat& coat) {
  auto reverted = coats.end();
  std::optional<Tile> beneath;
  while (reverted != coats.begin() && takes_back(*coat.work, *std::prev(reverted)->work))
    if (const std::optional<TileEdit>& edit = (--reverted)->tile) beneath = edit->before;
  // It may only have joined up a road that it had to leave.
  if (coat.rejoins && coat.tile && beneath && !only_rejoins({{}, *beneath, coat.tile->after}))
    return;
  if (reverted != coats.end())
    coats.erase(reverted, coats.end());
  else if (!coat.rejoins)
    coats.push_back(coat);
}

// What the rules may have made of a tile by themselves: growth, ruin, or a zone's hospital.
bool may_have_become(TileId left, TileId now) {
  if (!is_known(left)) return false;
  const TileTraits& before = traits(left);
  const TileTraits& after = traits(now);
  return is_still(left, now) || only_rejoins({{}, {left}, {now}}) ||
         (before.kind == TileKind::Building && after.kind == TileKind::Building &&
          before.from_centre() == after.from_centre()) ||
         (after.kind != TileKind::Building && after.kind != TileKind::House &&
          (after.road | after.rail | after.wire) == 0);
}

TileRect building_around(TilePos pos, TileId id) {
  const TileTraits& part = traits(id);
  return part.side > 1 ? footprint(pos - part.from_centre(), part.side) : TileRect{pos, pos};
}

class Reverter {
 public:
  Reverter(const Present& present, const std::vector<Work>& works) : present_(present) {
    std::map<TilePos, std::vector<Coat>> tiles;
    for (const Work& work : works)
      for (const auto& [pos, coat] : coats_of(work))
        if (present.tiles.contains(pos)) lay_coat(tiles[pos], coat);
    for (const auto& [pos, coats] : tiles) strip(pos, coats);
    while (keep_buildings_whole()) {
    }
  }

  const std::set<TilePos>& kept() const { return kept_; }

  // It has an edit for each tile that is refunded, even one that is already as it should be, by
  // which later reverts and undos know that it has been paid for.
  Effect effect() const {
    Effect effect;
    build::Draft draft(present_.tiles);
    for (const auto& [pos, restoration] : restored_) {
      effect.cost -= restoration.refund;
      if (restoration.tile) draft.set(pos, *restoration.tile);
      if (!restoration.street || !present_.streets) continue;
      effect.streets.push_back({pos, (*present_.streets)[{pos.x, pos.y}], *restoration.street});
    }
    for (const auto& [pos, restoration] : restored_)
      if (restoration.tile) build::reshape_around(draft, pos);
    std::map<TilePos, TileEdit> edits;
    for (const TileEdit& edit : draft.edits()) edits[edit.pos] = edit;
    for (const auto& [pos, restoration] : restored_)
      edits.try_emplace(pos, TileEdit{pos, present_.tiles.at(pos), present_.tiles.at(pos)});
    for (const auto& [pos, edit] : edits) effect.tiles.push_back(edit);
    return effect;
  }

 private:
  void strip(TilePos pos, const std::vector<Coat>& coats) {
    if (std::ranges::none_of(coats, [](const Coat& coat) { return coat.work->chosen; })) return;
    Restoration restoration;
    bool possible = coats.back().work->chosen;
    for (const Coat& coat : std::views::reverse(coats)) {
      if (!coat.work->chosen) break;
      if (coat.tile) {
        possible =
            possible && is_known(coat.tile->before.id) &&
            (restoration.tile || may_have_become(coat.tile->after.id, present_.tiles.at(pos).id));
        restoration.tile = coat.tile->before;
      }
      if (coat.street) restoration.street = coat.street->before;
      restoration.refund += coat.share;
    }
    if (possible)
      restored_[pos] = restoration;
    else
      kept_.insert(pos);
  }

  // Whether a building would come back, or go, only in part.
  bool breaks_building(TilePos pos, Tile wanted) const {
    bool breaks = false;
    building_around(pos, wanted.id).for_each([&](TilePos part) {
      breaks = breaks || kept_.contains(part);
    });
    const TileId now = present_.tiles.at(pos).id;
    const TileRect standing = building_around(pos, now);
    if (standing == building_around(pos, wanted.id)) return breaks;
    standing.for_each([&](TilePos part) {
      breaks = breaks || (!restored_.contains(part) &&
                          building_around(part, present_.tiles.at_or_dirt(part).id) == standing);
    });
    return breaks;
  }

  // Returns whether it gave up any tile.
  bool keep_buildings_whole() {
    std::vector<TileRect> given_up;
    for (const auto& [pos, restoration] : restored_)
      if (restoration.tile && breaks_building(pos, *restoration.tile))
        given_up.push_back(building_around(pos, restoration.tile->id));
    for (const TileRect& area : given_up)
      area.for_each([this](TilePos part) {
        if (restored_.erase(part) > 0) kept_.insert(part);
      });
    return !given_up.empty();
  }

  const Present& present_;
  std::map<TilePos, Restoration> restored_;
  std::set<TilePos> kept_;
};

// Each figure goes back to what it was, unless someone else has set it since.
std::vector<SetCommand> settings_to_restore(const Present& present,
                                            const std::vector<Work>& works) {
  std::map<std::string, std::int64_t> earlier;
  for (const Work& work : works) {
    if (!work.entry.has_was()) continue;
    const std::string& figure = work.entry.command().set().figure();
    if (work.chosen)
      earlier.emplace(figure, work.entry.was());
    else
      earlier.erase(figure);
  }
  std::vector<SetCommand> settings;
  for (const auto& [figure, value] : earlier)
    if (const auto index = index_by_name(present.rules.figures, figure);
        index && present.figures[*index] != value)
      settings.push_back({figure, value});
  return settings;
}

void report_on(RevertPlan& plan, const std::set<TilePos>& kept, const TileMap& tiles) {
  pb::Reverted& report = plan.report;
  report.set_refund(-plan.effect.cost);
  std::map<TilePos, Tile> changed;
  for (const StreetEdit& edit : plan.effect.streets)
    if (edit.before != edit.after) changed[edit.pos] = tiles.at(edit.pos);
  for (const TileEdit& edit : plan.effect.tiles)
    if (edit.before != edit.after) changed[edit.pos] = edit.after;
  for (const auto& [pos, tile] : changed) {
    report.add_tiles(pos.x);
    report.add_tiles(pos.y);
    report.add_tiles(number_for(view_of(tile)));
  }
  for (const TilePos pos : kept) {
    report.add_kept(pos.x);
    report.add_kept(pos.y);
  }
  for (const SetCommand& setting : plan.settings) *report.add_settings() = codec::to_pb(setting);
}

}  // namespace

Present::Present(const Simulation& city, std::int64_t its_epoch, std::int64_t its_record)
    : rules(city.rules()),
      tiles(city.tiles()),
      streets(streets_of(city)),
      figures(city.figures()),
      epoch(its_epoch),
      record(its_record) {}

OrError<RevertPlan> plan_revert(Store& store, const std::string& city, const Present& present,
                                const pb::Span& span) {
  if (span.player() == 0) return refuse(pb::Error::INVALID, "a revert must name a player");
  const auto works = gather_works(store, city, present.record, span);
  if (!works) return std::unexpected(works.error());

  const Reverter reverter(present, *works);
  RevertPlan plan{
      .epoch = present.epoch,
      .record = present.record,
      .player = static_cast<PlayerId>(span.player()),
      .player_name = fetch(
          store,
          [&](Database& db) { return name_of_player(db, static_cast<PlayerId>(span.player())); }),
      .effect = reverter.effect(),
      .settings = settings_to_restore(present, *works)};
  for (const Work& work : *works) {
    if (!work.chosen) continue;
    if (plan.first_record == 0) plan.first_record = work.record;
    plan.last_record = work.record;
    plan.report.set_commands(plan.report.commands() + 1);
    if (work.entry.command().has_act()) plan.report.set_actions(plan.report.actions() + 1);
  }
  report_on(plan, reverter.kept(), present.tiles);
  return plan;
}

}  // namespace borough::server
