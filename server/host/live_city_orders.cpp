// How an order becomes a record: the owner's rules, the command or its reversal, and the journal.
#include <utility>

#include <fmt/format.h>

#include "core/build/plan.hpp"
#include "proto/codec/convert.hpp"
#include "server/host/live_city.hpp"
#include "server/store/society.hpp"

namespace borough::server {
namespace {

std::unexpected<pb::Error> error_for(const Refusal& refusal) {
  static_assert(pb::Error::UNKNOWN_NAME + std::to_underlying(RefusalCause::PriceRose) ==
                pb::Error::PRICE_ROSE);
  auto refused = refuse(
      static_cast<pb::Error::Code>(pb::Error::UNKNOWN_NAME + std::to_underlying(refusal.cause)),
      refusal.message);
  if (refusal.where) *refused.error().mutable_where() = codec::to_pb(*refusal.where);
  return refused;
}

OrError<void> check_drag(const Simulation& city, const BuildCommand& build) {
  const auto& tools = city.rules().tools;
  const auto tool = index_by_name(tools, build.tool);
  const auto [first, last] =
      TileRect::spanning(build.from, build.to).clipped_to(city.tiles().size());
  const int tiles = std::max(last.x - first.x + 1, 0) * std::max(last.y - first.y + 1, 0);
  if (!tool || tools[*tool].drag != DragShape::Area || tiles <= limits::kTilesPerDrag) return {};
  return refuse(
      pb::Error::OVER_LIMIT,
      fmt::format("a drag covers at most {} tiles, and this has {}", limits::kTilesPerDrag, tiles));
}

Plan plan_in(const Simulation& city, const BuildCommand& build) {
  const auto automatic = index_by_name(city.rules().figures, "auto_bulldoze");
  const auto streets = streets_of(city);
  const BuildTerms terms{.funds = figure_of(city, "funds"),
                         .auto_bulldoze = automatic && city.figures()[*automatic] != 0,
                         .streets = streets ? &*streets : nullptr};
  return plan(city.tiles(), city.rules().tools, terms, build);
}

std::optional<std::int64_t> figure_replaced_by(const Simulation& city, const Command& command) {
  const auto* set = std::get_if<SetCommand>(&command);
  if (set == nullptr || !index_by_name(city.rules().figures, set->figure)) return std::nullopt;
  return figure_of(city, set->figure);
}

}  // namespace

void LiveCity::submit(const Standing& who, const pb::Order& order, Then<pb::Applied> answer,
                      Consent consent) {
  if (pending_writes_ >= limits::kPendingCommandsPerCity) {
    answer(refuse(pb::Error::BUSY,
                  fmt::format("{} commands are waiting for the disk; try again", pending_writes_)));
    return;
  }
  if (const auto applied = receipts_.find(who.player, order.once())) {
    // The first may still be on its way to the disk. This succeeds only if that does.
    store_then([id = facts_.id, now = progress()](Database& db) { note_progress(db, id, now); },
               *applied, std::move(answer));
    return;
  }
  auto deed =
      order.reverse() == pb::Order::NEITHER ? carry_out(who, order, consent) : reverse(who, order);
  if (!deed) {
    // The order may have opened a vote, and that is a promise too.
    keep_votes([refusal = deed.error(),
                answer = std::move(answer)](const OrError<pb::Empty>& kept) mutable {
      answer(std::unexpected(kept ? refusal : kept.error()));
    });
    return;
  }
  commit(who, std::move(*deed), std::move(answer));
}

void LiveCity::commit(const Standing& who, Deed deed, Then<pb::Applied> answer) {
  for (const TileEdit& edit : deed.effect.tiles) deed.record.area |= area_of(edit.pos);
  for (const StreetEdit& edit : deed.effect.streets) deed.record.area |= area_of(edit.pos);
  const pb::Applied applied = receipts_.add(deed.record, deed.effect);
  const auto spent = council_.charge(who, deed.effect.cost);
  if (spent) room_.relist();
  store_then(
      [id = facts_.id, record = std::move(deed.record), spent](Database& db) {
        append_record(db, id, record);
        if (spent) save_spending(db, id, record.player, *spent);
      },
      applied, std::move(answer));
  surroundings_.metrics.add(Total::Commands);
  show_command();
}

OrError<void> LiveCity::check_funds(Money cost) const {
  const Money funds = figure_of(*simulation_, "funds");
  if (cost <= 0 || cost <= funds) return {};
  return refuse(pb::Error::CANNOT_AFFORD, fmt::format("the city has {}, and this costs {}",
                                                      format_money(funds), format_money(cost)));
}

OrError<LiveCity::Deed> LiveCity::carry_out(const Standing& who, const pb::Order& order,
                                            Consent consent) {
  const auto command = codec::from_pb(order.command());
  if (!command)
    return refuse(pb::Error::UNSUPPORTED, "the order holds no command that this server knows");
  const auto* build = std::get_if<BuildCommand>(&*command);
  auto allowed = council_.check_unreserved(who, simulation_->rules(), *command);
  if (allowed && build) allowed = check_drag(*simulation_, *build);
  if (allowed && build) allowed = check_price(who, order, *build, consent);
  if (!allowed) return std::unexpected(allowed.error());

  const auto was = figure_replaced_by(*simulation_, *command);
  Outcome outcome = simulation_->apply(*command);
  if (!outcome) {
    if (build) name_rival(who, *build, outcome.error());
    return error_for(outcome.error());
  }
  const std::int64_t era = build ? era_of(*simulation_) : 0;
  Record record = next_record(who.player, order.once(), entry_for(*command, *outcome, era, was));
  if (build) builds_.add(record, *outcome, era);
  return Deed{std::move(record), std::move(*outcome)};
}

OrError<void> LiveCity::check_price(const Standing& who, const pb::Order& order,
                                    const BuildCommand& build, Consent consent) {
  if (!council_.minds_prices(who)) return {};
  const Plan planned = plan_in(*simulation_, build);
  if (planned.refusal) return {};  // The city will say why.
  const Money cost = planned.effect.cost;
  if (auto allowed = council_.check_allowance(who, cost); !allowed) return allowed;
  if (consent == Consent::Voted || !council_.needs_vote(who, cost)) return {};

  const std::string cause =
      fmt::format("a build above {} needs a vote", format_money(council_.policy().vote_above()));
  if (room_.voters_with(who.player) < 2)
    return refuse(pb::Error::FORBIDDEN, cause + ", and no other builder is here");
  pb::Order priced;
  priced.set_once(order.once());
  *priced.mutable_command() = codec::to_pb(BuildCommand{build.tool, build.from, build.to, cost});
  if (auto open = council_.propose(who, priced, wire::Clock::now()); !open) return open;
  return refuse(pb::Error::PUT_TO_VOTE, cause + ", which is now open");
}

void LiveCity::name_rival(const Standing& who, const BuildCommand& build, Refusal& refusal) const {
  if (refusal.cause != RefusalCause::Blocked && refusal.cause != RefusalCause::NothingToDo) return;
  const auto rival = builds_.last_builder_at(refusal.where.value_or(build.from));
  if (rival && *rival != who.player)
    refusal.message +=
        fmt::format("; {} got there first", room_.name_of(*rival).value_or("another player"));
}

OrError<LiveCity::Deed> LiveCity::reverse(const Standing& who, const pb::Order& order) {
  if (!pb::Order::Reverse_IsValid(order.reverse()) || order.has_command())
    return refuse(pb::Error::UNSUPPORTED, "an order is a command, an undo or a redo");
  if (const auto open = council_.check_unfrozen(); !open) return std::unexpected(open.error());
  auto reversal = order.reverse() == pb::Order::UNDO ? builds_.plan_undo(*simulation_, who.player)
                                                     : builds_.plan_redo(*simulation_, who.player);
  if (!reversal) return std::unexpected(reversal.error());

  const Money cost = reversal->effect.cost;
  if (const auto affordable = check_funds(cost); !affordable)
    return std::unexpected(affordable.error());
  if (const auto allowed = council_.check_allowance(who, cost); !allowed)
    return std::unexpected(allowed.error());

  simulation_->impose(reversal->effect);
  simulation_->catch_up();
  Record record = next_record(who.player, order.once(), entry_for(*reversal));
  builds_.add(record, *reversal);
  return Deed{std::move(record), std::move(reversal->effect)};
}

}  // namespace borough::server
