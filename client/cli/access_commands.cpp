#include <algorithm>
#include <ctime>
#include <map>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"
#include "proto/link/or_throw.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;
using client::Measure;
using client::Person;
using client::Session;

std::chrono::seconds parse_lifetime(const std::string& text) {
  if (text.empty() || text == "never") return {};
  if (const auto length = parse_duration(text)) return *length;
  throw std::runtime_error(
      fmt::format("\"{}\" is not a length of time; write it as 30m, 12h, 7d or never", text));
}

json::object json_of(const client::Invitation& invitation) {
  return {{"id", invitation.id},
          {"role", name_of(invitation.role)},
          {"expires_at", invitation.expires_at},
          {"uses", invitation.uses},
          {"used", invitation.used}};
}

std::string time_left(std::int64_t until) {
  if (until <= 0) return "never";
  const std::int64_t minutes = (until - std::time(nullptr) + 59) / 60;
  return minutes < 120 ? fmt::format("in {} min", minutes) : fmt::format("in {} h", minutes / 60);
}

// A number always wins over a name.
Person find_player(Console& console, const Arguments& arguments) {
  const auto found = console.ask(&Session::members, arguments.city, arguments.name).first;
  std::map<client::PlayerId, std::string> known;
  for (const Person& person : found) {
    if (std::to_string(person.player) == arguments.name) return person;
    known.emplace(person.player, person.name);
  }
  return *std::ranges::find(found, only_player_named(arguments.name, known), &Person::player);
}

client::Policy changes_in(const Arguments& given) {
  client::Policy changes;
  if (given.open)
    changes.visibility = static_cast<client::Visibility>(
        std::ranges::find(kVisibilities, *given.open) - kVisibilities.begin());
  if (given.newcomers) changes.newcomers_build = *given.newcomers == "build";
  if (given.allowance) changes.allowance = parse_figure_value({}, "allowance", *given.allowance);
  if (given.vote_above) changes.vote_above = parse_figure_value({}, "price", *given.vote_above);
  if (given.freeze) changes.frozen = *given.freeze == "on";
  if (!given.reserve.empty()) {
    changes.reserve_tax = std::ranges::count(given.reserve, "tax") > 0;
    changes.reserve_speed = std::ranges::count(given.reserve, "speed") > 0;
    changes.reserve_disasters = std::ranges::count(given.reserve, "disasters") > 0;
  }
  return changes;
}

}  // namespace

void invite(const Arguments& arguments) {
  const client::InviteTerms terms{
      arguments.role == "builder" ? client::Role::Builder : client::Role::Spectator,
      parse_lifetime(arguments.expires), arguments.uses};
  Console console(arguments);
  const auto made = console.ask(&Session::invite_on_terms, arguments.city, terms);
  json::object result = json_of(made);
  result["link"] = made.link;
  console.print(result, {made.link});
}

void invites(const Arguments& arguments) {
  Console console(arguments);
  json::array all;
  Table table{{"ID", "ROLE", "USED", "EXPIRES"}};
  for (const client::Invitation& each : console.ask(&Session::invitations, arguments.city)) {
    all.push_back(json_of(each));
    table.push_back(
        {std::to_string(each.id), name_of(each.role),
         std::to_string(each.used) + (each.uses > 0 ? fmt::format(" of {}", each.uses) : ""),
         time_left(each.expires_at)});
  }
  console.print({{"invites", all}}, lines_of(table));
}

void revoke(const Arguments& arguments) {
  Console console(arguments);
  console.ask(&Session::revoke, arguments.city, arguments.number);
  console.print({{"revoked", arguments.number}}, {"Revoked. Those who have used it stay."});
}

void moderate(const Arguments& arguments) {
  const std::map<std::string, std::pair<Measure, std::string>> measures{
      {"spectator", {Measure::MakeSpectator, "is now a spectator"}},
      {"builder", {Measure::MakeBuilder, "is now a builder"}},
      {"owner", {Measure::MakeOwner, "now owns the city"}},
      {"kick", {Measure::Kick, "is out, and needs a new link"}},
      {"mute", {Measure::Mute, "is muted"}},
      {"unmute", {Measure::Unmute, "may speak again"}},
      {"ban", {Measure::Ban, "is banned"}},
      {"unban", {Measure::Unban, "is no longer banned"}}};
  const auto& [measure, result] = measures.at(arguments.action);
  Console console(arguments);
  const Person person = find_player(console, arguments);
  const auto newcomers_build = [&] {
    return console.ask(&Session::govern, arguments.city, client::Policy{}).newcomers_build == true;
  };
  const bool may_guard = measure == Measure::Ban && newcomers_build();
  console.ask(&Session::moderate, arguments.city, person.player, measure);
  std::vector<std::string> lines{fmt::format("{} {}.", person.name, result)};
  if (measure == Measure::Ban)
    lines.emplace_back(
        "Any builder's invitation that they used is revoked. What they built stays; see "
        "\"revert\".");
  if (may_guard && !newcomers_build())
    lines.emplace_back(
        "Anyone can make a new identity, so newcomers now only watch. See \"policy --newcomers\".");
  console.print({{"player", person.player}, {"name", person.name}}, lines);
}

void policy(const Arguments& arguments) {
  const client::Policy changes = changes_in(arguments);
  Console console(arguments);
  const client::Policy now = console.ask(&Session::govern, arguments.city, changes);
  std::vector<std::string> reserved;
  if (*now.reserve_tax) reserved.emplace_back("tax");
  if (*now.reserve_speed) reserved.emplace_back("speed");
  if (*now.reserve_disasters) reserved.emplace_back("disasters");
  const std::string open = kVisibilities.at(static_cast<std::size_t>(*now.visibility));
  const std::string newcomers = *now.newcomers_build ? "build" : "watch";
  const auto amount = [](Money money) { return money == 0 ? "none" : format_money(money); };

  Link link = console.session().server().public_link;
  link.city = console.ask(&Session::join, arguments.city, client::JoinOptions{.spectate = true}).id;
  Table table{{"Open to", open},
              {"Newcomers", newcomers},
              {"Allowance", amount(*now.allowance)},
              {"Vote above", amount(*now.vote_above)},
              {"Reserved", reserved.empty() ? "none" : fmt::to_string(fmt::join(reserved, ", "))},
              {"Frozen", *now.frozen ? "on" : "off"}};
  if (now.visibility != client::Visibility::Private) table.push_back({"Link", to_string(link)});
  console.print({{"open", open},
                 {"newcomers", newcomers},
                 {"allowance", *now.allowance},
                 {"vote_above", *now.vote_above},
                 {"reserved", json::array(reserved.begin(), reserved.end())},
                 {"frozen", *now.frozen},
                 {"link", to_string(link)}},
                lines_of(table));
}

void identity(const Arguments& arguments) {
  const auto directory = client::config_dir();
  if (arguments.action == "export")
    or_throw(client::export_identity(directory, arguments.file));
  else
    or_throw(client::import_identity(directory, arguments.file));
  const std::string name = or_throw(client::load_identity(directory)).name;
  print_result(
      arguments.json, {{"name", name}},
      {arguments.action == "export"
           ? fmt::format("Wrote {}. Whoever has it is you, so keep it secret.", arguments.file)
           : fmt::format("You are now {}.", name)});
}

}  // namespace borough::cli
