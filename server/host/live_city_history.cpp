// What a live city adds to its history, and what its owner takes back.
#include <algorithm>
#include <locale>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "server/access/names.hpp"
#include "server/host/history/annals.hpp"
#include "server/host/history/past.hpp"
#include "server/host/history/revert.hpp"
#include "server/host/live_city.hpp"

namespace borough::server {
namespace {

Mark pin_moment(Database& database, const std::string& id, const Snapshot& snapshot, Mark mark,
                int kept) {
  note_progress(database, id, snapshot.progress);
  const Moment now = chronicle_of(database, id).last;
  if (const auto stop = stop_before(database, id, now); !stop || stop->moment != now)
    add_snapshot(database, id, snapshot);
  mark.month = snapshot.month;
  return add_mark(database, id, std::move(mark), kept);
}

// A builder must leave room for the other builders, and all of them for the owner.
OrError<void> check_share_of_builder(const std::vector<Mark>& checkpoints, PlayerId builder,
                                     std::int64_t bytes, std::int64_t budget) {
  if (std::ranges::count(checkpoints, builder, &Mark::player) >= limits::kCheckpointsOfBuilder)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("a builder keeps at most {} checkpoints; ask the owner to remove one",
                              limits::kCheckpointsOfBuilder));
  if (std::ssize(checkpoints) >= limits::kCheckpoints - limits::kCheckpointsKeptForOwner ||
      bytes > budget / 4)
    return refuse(pb::Error::OVER_LIMIT,
                  "the rest of the room for checkpoints is the owner's; ask them to remove one");
  return {};
}

OrError<void> check_room_for_checkpoint(Database& database, const std::string& id,
                                        const Standing& who, const std::string& name,
                                        std::int64_t budget) {
  std::vector<Mark> checkpoints = marks_of(database, id);
  std::erase_if(checkpoints, [](const Mark& mark) { return mark.kind != pb::Mark::CHECKPOINT; });
  for (const Mark& mark : checkpoints)
    if (boost::iequals(mark.text, name, std::locale::classic()))
      return refuse(
          pb::Error::INVALID,
          fmt::format("there is already a checkpoint \"{}\"; choose another name", mark.text));
  const std::int64_t bytes = bytes_of_checkpoints(database, id);
  if (who.role != pb::OWNER) return check_share_of_builder(checkpoints, who.player, bytes, budget);
  if (std::ssize(checkpoints) >= limits::kCheckpoints)
    return refuse(
        pb::Error::OVER_LIMIT,
        fmt::format("a city has at most {} checkpoints; remove one", limits::kCheckpoints));
  if (bytes > budget / 3)
    return refuse(pb::Error::OVER_LIMIT,
                  "the checkpoints take a third of the room for this city's history; remove one");
  return {};
}

OrError<std::string> checkpoint_name(const Standing& who, std::string_view wanted) {
  if (who.newcomer)
    return refuse(pb::Error::FORBIDDEN,
                  "a newcomer cannot keep a checkpoint, until made a builder");
  if (who.muted) return refuse(pb::Error::FORBIDDEN, "a muted player cannot keep a checkpoint");
  return clean_name(wanted);
}

bool streets_are_as_before(const Simulation& city, const std::vector<StreetEdit>& edits) {
  const auto streets = edits.empty() ? std::nullopt : streets_of(city);
  if (!streets) return true;
  return std::ranges::all_of(edits, [&layer = *streets](const StreetEdit& edit) {
    return layer[{edit.pos.x, edit.pos.y}] == edit.before;
  });
}

}  // namespace

void LiveCity::keep_checkpoint(const Standing& who, std::string_view wanted,
                               const Retention& retention, Then<pb::Mark> answer) {
  const auto name = checkpoint_name(who, wanted);
  if (!name) {
    answer(std::unexpected(name.error()));
    return;
  }
  surroundings_.store.write(
      surroundings_.loop,
      [id = facts_.id, who, snapshot = snapshot_of(*simulation_, progress()),
       mark =
           Mark{
               .kind = pb::Mark::CHECKPOINT, .text = *name, .player = who.player, .name = who.name},
       budget = history_budget(retention, facts_.rules)](Database& db) -> OrError<pb::Mark> {
        if (const auto room = check_room_for_checkpoint(db, id, who, mark.text, budget); !room)
          return std::unexpected(room.error());
        return to_pb(pin_moment(db, id, snapshot, mark, limits::kCheckpoints));
      },
      [answer = std::move(answer)](auto outcome) mutable { answer(flatten(std::move(outcome))); });
}

void LiveCity::see_off(const Standing& who) {
  if (who.role < pb::BUILDER) return;
  std::optional<Snapshot> snapshot;
  if (!audience_->has_builder()) {
    snapshot = snapshot_of(*simulation_, progress());
    snapshot_progress_ = progress_;
  }
  surroundings_.store.write(
      surroundings_.loop,
      [id = facts_.id, now = progress(), player = who.player, snapshot = std::move(snapshot),
       parting = Parting{figure_of(*simulation_, "month"), figure_of(*simulation_, "population"),
                         figure_of(*simulation_, "funds")}](Database& db) {
        note_progress(db, id, now);
        note_parting(db, id, player, parting);
        if (snapshot)
          pin_moment(db, id, *snapshot, {.kind = pb::Mark::BUILDERS_LEFT, .player = player},
                     limits::kAutomaticCheckpoints);
      },
      [](const auto& /*noted_or_not*/) {});
}

std::vector<Notice> LiveCity::take_and_mark_notices() {
  std::vector<Notice> notices = simulation_->take_notices();
  for (const Notice& notice : notices) {
    if (notice.kind != NoticeKind::Disaster && notice.kind != NoticeKind::Milestone) continue;
    const pb::Mark::Kind kind =
        notice.kind == NoticeKind::Disaster ? pb::Mark::DISASTER : pb::Mark::MILESTONE;
    surroundings_.store.write(
        surroundings_.loop,
        [id = facts_.id, now = progress(),
         mark = Mark{.kind = kind, .text = notice.text, .month = notice.month}](Database& db) {
          note_progress(db, id, now);
          add_mark(db, id, mark, limits::kEventsMarked);
        },
        [](const auto& /*marked_or_not*/) {});
  }
  return notices;
}

void LiveCity::roll_back(const Standing& who, const Past& past, Then<pb::Mark> answer) {
  announce(fmt::format("{} has rolled the city back.", who.name));
  Snapshot before = snapshot_of(*simulation_, progress());
  const Progress after{progress_.epoch, progress_.record + 1, past.simulation->frame()};
  surroundings_.store.write(
      surroundings_.loop,
      [id = facts_.id, before = std::move(before), to_record = past.record,
       mark = Mark{.kind = pb::Mark::BEFORE_ROLLBACK, .player = who.player, .name = who.name},
       record = Record{after, who.player, 0, entry_for_rollback(past.moment)},
       restored = snapshot_of(*past.simulation, after)](Database& db) {
        const Mark way_back = pin_moment(db, id, before, mark, limits::kAutomaticCheckpoints);
        record_rollback(db, id, record, to_record, restored);
        return OrError<pb::Mark>(to_pb(way_back));
      },
      [answer = std::move(answer)](auto outcome) mutable { answer(flatten(std::move(outcome))); });
  surroundings_.replaced(*this);
}

Present LiveCity::present() const { return {*simulation_, epoch(), progress_.record}; }

bool LiveCity::still_fits(const RevertPlan& plan) const {
  return plan.epoch == epoch() && !builds_.may_have_overtaken(plan.effect, plan.record) &&
         streets_are_as_before(*simulation_, plan.effect.streets) &&
         std::ranges::all_of(plan.effect.tiles, [&](const TileEdit& edit) {
           return is_still(edit.before.id, simulation_->tiles().at(edit.pos).id);
         });
}

void LiveCity::revert(const Standing& who, const RevertPlan& plan, Then<pb::Applied> answer) {
  if (plan.report.tiles().empty() && plan.effect.cost == 0 && plan.settings.empty()) {
    answer(refuse(pb::Error::NOTHING_TO_DO,
                  "that player changed nothing in that time which can be reverted"));
    return;
  }
  if (const auto affordable = check_funds(plan.effect.cost); !affordable) {
    answer(std::unexpected(affordable.error()));
    return;
  }
  for (const SetCommand& setting : plan.settings) {
    const std::int64_t was = figure_of(*simulation_, setting.figure);
    if (const Outcome set = simulation_->apply(setting))
      commit(who, {next_record(who.player, 0, entry_for(setting, *set, 0, was)), *set},
             [](const auto& /*answered_with_the_revert*/) {});
  }
  simulation_->impose(plan.effect);
  simulation_->catch_up();
  const std::int64_t era = era_of(*simulation_);
  Record record = next_record(who.player, 0, entry_for(plan, era));
  builds_.add(record, plan.effect, era);
  commit(who, {std::move(record), plan.effect}, std::move(answer));
  if (plan.player != who.player)
    announce(fmt::format("{} has reverted {}'s changes.", who.name, plan.player_name));
}

}  // namespace borough::server
