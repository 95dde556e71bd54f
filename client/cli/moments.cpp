#include "client/cli/moments.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "client/cli/arguments.hpp"

namespace borough::cli {
namespace {

using client::Mark;
using client::MarkKind;
using client::Moment;
using client::Session;

// The server knows the time of each snapshot and of each command.
Moment moment_at(Console& console, const std::string& city, const client::Timeline& timeline,
                 std::int64_t time) {
  Moment moment = timeline.first;
  for (const client::Stop& stop : timeline.stops)
    if (stop.at <= time) moment = stop.moment;
  const client::Log log =
      console.ask(&Session::log, city, client::LogQuery{.span = {.until = time}, .count = 1});
  return log.deeds.empty() ? moment : std::max(moment, log.deeds.front().moment);
}

std::optional<std::int64_t> time_ago(const std::string& text) {
  const auto length = parse_duration(text);
  return length ? std::optional(std::time(nullptr) - length->count()) : std::nullopt;
}

// The administrator is no member, and only an owner may list members, so the log is asked too.
client::PlayerId player_named(Console& console, const std::string& city, const std::string& name) {
  if (const auto number = parse_count(name); number && *number > 0) return *number;
  std::map<client::PlayerId, std::string> known;
  for (const client::Deed& deed : console.ask(&Session::log, city, client::LogQuery{}).deeds)
    known.emplace(deed.player, deed.name);
  if (const auto members = console.attempt(&Session::members, city, name))
    for (const client::Person& person : members->first) known[person.player] = person.name;
  return only_player_named(name, known);
}

}  // namespace

std::optional<Mark> latest_mark(const client::Timeline& timeline, MarkKind kind,
                                const std::string& name) {
  for (const Mark& mark : std::views::reverse(timeline.marks))
    if (mark.kind == kind && lower_case(mark.text) == lower_case(name)) return mark;
  return std::nullopt;
}

bool means_a_moment(const std::string& text) {
  return parse_count(text) || time_ago(text) || lower_case(text) == "founding" ||
         lower_case(text) == "left";
}

// Checkpoints come last, so that no name which a builder chooses can change what the rest mean.
Moment moment_named(Console& console, const std::string& city, const std::string& when) {
  const client::Timeline timeline = console.ask(&Session::timeline, city);
  if (const auto number = parse_count(when)) return *number;
  if (const auto time = time_ago(when)) return moment_at(console, city, timeline, *time);
  if (lower_case(when) == "founding") return timeline.first;
  if (lower_case(when) == "left") {
    const auto left = latest_mark(timeline, MarkKind::BuildersLeft);
    if (!left) throw std::runtime_error("no builder has left the city yet");
    return left->moment;
  }
  if (const auto checkpoint = latest_mark(timeline, MarkKind::Checkpoint, when))
    return checkpoint->moment;
  throw std::runtime_error(fmt::format(
      R"("{}" is not a checkpoint, a moment, a time ago such as 10m, "left" or "founding")", when));
}

client::Span span_in(Console& console, const Arguments& given) {
  client::Span span;
  if (!given.name.empty()) span.player = player_named(console, given.city, given.name);
  if (const auto time = time_ago(given.since))
    span.since = *time;
  else if (!given.since.empty())
    span.first = moment_named(console, given.city, given.since) + 1;
  if (const auto time = time_ago(given.until))
    span.until = *time;
  else if (!given.until.empty())  // To the protocol, 0 is no limit.
    if (span.last = moment_named(console, given.city, given.until); span.last == 0) span.last = -1;
  return span;
}

client::Glimpse glimpse_at(Console& console, const std::string& city, const std::string& when) {
  const Moment wanted = moment_named(console, city, when);
  // Each seek goes on from where the last one's time ran out.
  for (Moment reached = -1;;) {
    client::Glimpse glimpse = console.ask(&Session::seek, city, client::Seek{wanted});
    if (glimpse.moment >= wanted || glimpse.moment <= reached) return glimpse;
    reached = glimpse.moment;
  }
}

}  // namespace borough::cli
