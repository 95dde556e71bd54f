#include <algorithm>
#include <ranges>

#include "client/session/handlers.hpp"
#include "client/session/messages.hpp"
#include "client/session/past.hpp"
#include "client/session/session_state.hpp"
#include "core/world/catalogue.hpp"
#include "proto/codec/convert.hpp"

namespace borough::client {
namespace {

constexpr int kMostDeeds = 1000;  // Of a page, whatever a server sends.

// So that sums and differences of a server's numbers cannot overflow.
std::int64_t tamed(std::int64_t number) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 52;
  return std::clamp(number, -kLargest, kLargest);
}

pb::Span span_to_pb(const Span& span) {
  pb::Span message;
  message.set_player(span.player);
  message.set_since(span.since);
  message.set_until(span.until);
  message.set_first_moment(span.first);
  message.set_last_moment(span.last);
  return message;
}

Stop stop_in(const pb::Stop& stop) {
  return {tamed(stop.moment()), tamed(stop.at()), tamed(stop.month()), tamed(stop.population())};
}

// A kind from a later version passes for a milestone, which is only ever shown.
Mark mark_in(const pb::Mark& mark) {
  return {mark.number(),
          pb::Mark::Kind_IsValid(mark.kind()) ? static_cast<MarkKind>(mark.kind())
                                              : MarkKind::Milestone,
          tamed(mark.moment()),
          tamed(mark.at()),
          tamed(mark.month()),
          mark.text(),
          mark.name()};
}

Mark mark_in_reply(const pb::Reply& reply) { return mark_in(reply.mark()); }

Timeline timeline_in(const pb::Reply& reply) {
  const pb::Timeline& message = reply.timeline();
  Timeline timeline{.bytes = tamed(static_cast<std::int64_t>(message.bytes())),
                    .budget = tamed(static_cast<std::int64_t>(message.budget()))};
  for (const pb::Stop& stop : message.stops()) timeline.stops.push_back(stop_in(stop));
  for (const pb::Mark& mark : message.marks()) timeline.marks.push_back(mark_in(mark));
  if (timeline.stops.empty() || !std::ranges::is_sorted(timeline.stops, {}, &Stop::moment))
    throw codec::Malformed("a timeline has no stops, or they are out of order");
  timeline.first = timeline.stops.front().moment;
  timeline.last = std::max(tamed(message.last()), timeline.stops.back().moment);
  return timeline;
}

std::optional<FigureSpec> figure_set_by(const pb::Deed& deed, const RulesDescription* rules) {
  if (rules == nullptr || !deed.command().has_set()) return std::nullopt;
  const auto index = index_by_name(rules->figures, deed.command().set().figure());
  return index ? std::optional(rules->figures[*index]) : std::nullopt;
}

Log log_in(const pb::Log& message, const std::vector<RulesDescription>& known) {
  const auto index = index_by_name(known, message.rules());
  Log log{.next = message.next()};
  for (const pb::Deed& deed : message.deeds() | std::views::take(kMostDeeds))
    log.deeds.push_back(
        {deed.record(), tamed(deed.moment()), tamed(deed.at()), deed.player(), deed.name(),
         pb::Deed::Kind_IsValid(deed.kind()) ? static_cast<DeedKind>(deed.kind()) : DeedKind{},
         codec::from_pb(deed.command()), tamed(deed.cost()), codec::clamped(deed.tiles_changed()),
         deed.rolled_back(), deed.reverted_name(),
         figure_set_by(deed, index ? &known[*index] : nullptr)});
  return log;
}

Absence absence_in(const pb::Reply& reply) {
  const pb::Absence& message = reply.absence();
  Absence absence{.funds = tamed(message.funds())};
  if (message.has_left()) absence.left = stop_in(message.left());
  if (message.has_builders_left()) absence.builders_left = mark_in(message.builders_left());
  for (const pb::Mark& mark : message.marks()) absence.marks.push_back(mark_in(mark));
  for (const pb::Absence::Tally& tally : message.others())
    absence.others.push_back({tally.player(), tally.name(), codec::clamped(tally.commands()),
                              codec::clamped(tally.tiles_built()),
                              codec::clamped(tally.tiles_cleared()), tamed(tally.spent()),
                              codec::clamped(tally.tiles_reverted())});
  return absence;
}

Reverted reverted_in(const pb::Reply& reply) {
  const pb::Reverted& message = reply.reverted();
  Reverted reverted{codec::clamped(message.commands()), codec::clamped(message.actions()),
                    tamed(message.refund())};
  const auto position = [](const auto& numbers, int at) {
    return TilePos{codec::clamped(numbers[at]), codec::clamped(numbers[at + 1])};
  };
  for (int at = 0; at + 3 <= message.tiles_size(); at += 3) {
    const std::uint32_t number = message.tiles(at + 2);
    if (number / 256 >= tiles::kCount) throw codec::Malformed("a revert names an unknown tile");
    reverted.tiles.emplace_back(
        position(message.tiles(), at),
        Tile{static_cast<TileId>(number / 256), static_cast<TileFlags>(number & kAllTileFlags)});
  }
  for (int at = 0; at + 2 <= message.kept_size(); at += 2)
    reverted.kept.push_back(position(message.kept(), at));
  for (const pb::Command::Set& setting : message.settings())
    reverted.settings.push_back(codec::from_pb(setting));
  return reverted;
}

}  // namespace

void Session::timeline(const std::string& city, Reply<Timeline> reply) {
  pb::Request request = state_->about(city);
  request.mutable_timeline();
  state_->ask(request, pb::Reply::kTimeline, handler_for(std::move(reply), timeline_in));
}

void Session::seek(const std::string& city, const Seek& seek, Reply<Glimpse> reply) {
  pb::Request request = state_->about(city);
  request.mutable_seek()->set_moment(seek.moment);
  if (seek.patience) request.mutable_seek()->set_milliseconds(seek.patience->count());
  state_->ask(request, pb::Reply::kGlimpse,
              handler_for(std::move(reply), [&server = state_->server](const pb::Reply& got) {
                StreamDecoder decoder;
                decoder.keep_only({.movers = true, .all_overlays = true});
                decoder.apply(got.glimpse().view(), server.rules);
                return Glimpse{tamed(got.glimpse().moment()), decoder.replica()};
              }));
}

void Session::log(const std::string& city, const LogQuery& query, Reply<Log> reply) {
  pb::Request request = state_->about(city);
  pb::LogQuery& message = *request.mutable_log();
  *message.mutable_span() = span_to_pb(query.span);
  if (query.tile) *message.mutable_tile() = codec::to_pb(*query.tile);
  message.set_before(query.before);
  message.set_count(query.count);
  state_->ask(request, pb::Reply::kLog,
              handler_for(std::move(reply), [&server = state_->server](const pb::Reply& got) {
                return log_in(got.log(), server.rules);
              }));
}

void Session::absence(const std::string& city, Reply<Absence> reply) {
  pb::Request request = state_->about(city);
  request.mutable_absence();
  state_->ask(request, pb::Reply::kAbsence, handler_for(std::move(reply), absence_in));
}

void Session::checkpoint(const std::string& city, const std::string& name, Reply<Mark> reply) {
  pb::Request request = state_->about(city);
  request.mutable_checkpoint()->set_name(name);
  state_->ask(request, pb::Reply::kMark, handler_for(std::move(reply), mark_in_reply));
}

void Session::remove_checkpoint(const std::string& city, std::uint64_t number, Reply<Done> reply) {
  pb::Request request = state_->about(city);
  request.mutable_remove_checkpoint()->set_number(number);
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

void Session::fork(const std::string& city, const std::string& name, std::optional<Moment> moment,
                   Reply<CreatedCity> reply) {
  pb::Request request = state_->about(city);
  request.mutable_fork()->set_name(name);
  if (moment) request.mutable_fork()->set_moment(*moment);
  state_->ask(request, pb::Reply::kCreated, handler_for(std::move(reply), [](const pb::Reply& got) {
                return from_pb(got.created());
              }));
}

void Session::roll_back(const std::string& city, Moment moment, Reply<Mark> reply) {
  pb::Request request = state_->about(city);
  request.mutable_roll_back()->set_number(moment);
  state_->ask(request, pb::Reply::kMark, handler_for(std::move(reply), mark_in_reply));
}

void Session::preview_revert(const std::string& city, const Span& span, Reply<Reverted> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_revert()->mutable_span() = span_to_pb(span);
  request.mutable_revert()->set_preview(true);
  state_->ask(request, pb::Reply::kReverted, handler_for(std::move(reply), reverted_in));
}

void Session::revert(const std::string& city, const Span& span, Reply<Reverted> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_revert()->mutable_span() = span_to_pb(span);
  state_->ask(request, pb::Reply::kReverted, handler_for(std::move(reply), reverted_in));
}

void Session::undelete(const std::string& city, Reply<CityEntry> reply) {
  pb::Request request;
  request.set_city(city);
  request.mutable_undelete();
  state_->ask(
      request, pb::Reply::kUndeleted,
      handler_for(std::move(reply), [](const pb::Reply& got) { return from_pb(got.undeleted()); }));
}

}  // namespace borough::client
