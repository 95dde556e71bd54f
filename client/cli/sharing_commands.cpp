#include <ctime>
#include <limits>
#include <map>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"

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

void print_people(const Console& console, const client::People& people) {
  json::array all;
  Table table{{"PLAYER", "NAME", "ROLE", "ALLOWANCE USED", ""}};
  for (const Person& person : people.first) {
    const char* role = person.role == client::Role::None ? "newcomer" : name_of(person.role);
    all.push_back(json::object{{"player", person.player},
                               {"name", person.name},
                               {"role", role},
                               {"muted", person.muted},
                               {"banned", person.banned},
                               {"spent", person.spent}});
    table.push_back({std::to_string(person.player), person.name, person.banned ? "banned" : role,
                     format_money(person.spent), person.muted ? "muted" : ""});
  }
  if (const auto more = people.total - std::ssize(people.first); more > 0)
    table.push_back({fmt::format("and {} more", more)});
  console.print({{"people", all}, {"total", people.total}}, lines_of(table));
}

// Anyone may take any name, so a number always wins, and a name must be of one player alone.
Person find_player(Console& console, const Arguments& arguments) {
  const auto found = console.ask(&Session::members, arguments.city, arguments.name).first;
  std::vector<Person> named;
  for (const Person& person : found) {
    if (std::to_string(person.player) == arguments.name) return person;
    if (lower_case(person.name) == lower_case(arguments.name)) named.push_back(person);
  }
  if (named.size() == 1) return named.front();
  throw std::runtime_error(
      named.empty()
          ? fmt::format("the city knows no player \"{}\"", arguments.name)
          : fmt::format("several players are named \"{}\"; use a number, such as {} or {}",
                        arguments.name, named[0].player, named[1].player));
}

// Joins with the role that the player has.
class Visit {
 public:
  explicit Visit(const Arguments& arguments)
      : console(arguments,
                {.company_changed = [this](const client::CompanyChanges&) { met_ = true; }}) {
    console.ask(&Session::join, arguments.city, client::JoinOptions{.view = {.company = true}});
    if (!console.session().run_until([this] { return met_; }, std::chrono::minutes(1)))
      throw std::runtime_error("the server did not say who is in the city");
  }

  const client::Company& company() { return console.session().company(); }

 private:
  bool met_ = false;

 public:
  Console console;
};

void print_posts(const Console& console, const char* name, const std::vector<client::Post>& posts) {
  json::array all;
  Table table;
  for (const client::Post& post : posts) {
    json::object entry{{"number", post.number},
                       {"player", post.player},
                       {"name", post.name},
                       {"text", post.text},
                       {"at", post.at}};
    if (post.kind == client::PostKind::Chat) {
      table.push_back({post.player == 0 ? "*" : post.name + ":", post.text});
    } else {
      entry["x"] = post.where.x;
      entry["y"] = post.where.y;
      table.push_back({std::to_string(post.number),
                       fmt::format("{},{}", post.where.x, post.where.y), post.name, post.text});
    }
    all.push_back(entry);
  }
  console.print({{name, all}}, lines_of(table));
}

void send_post(const Arguments& arguments, client::PostKind kind) {
  client::Post draft{kind, arguments.name};
  if (kind != client::PostKind::Chat) draft.where = parse_position(arguments.from);
  Visit visit(arguments);
  const client::Post post = visit.console.ask(&Session::post, draft);
  visit.console.print({{"number", post.number}}, {fmt::format("Posted as {}.", post.number)});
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

template <typename Value>
Value required(std::expected<Value, std::string> outcome) {
  if (!outcome) throw std::runtime_error(outcome.error());
  if constexpr (!std::is_void_v<Value>) return std::move(*outcome);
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

void members(const Arguments& arguments) {
  Console console(arguments);
  print_people(console, console.ask(&Session::members, arguments.city, arguments.search));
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

void undo(const Arguments& arguments) {
  Console console(arguments);
  const auto applied = console.ask(&Session::undo, arguments.city);
  const Money refund = -std::max(applied.cost, -std::numeric_limits<Money>::max());
  console.print({{"refund", refund}, {"tiles_changed", applied.tiles_changed}},
                {fmt::format("Undone, with a refund of {}.", format_money(refund))});
}

void redo(const Arguments& arguments) {
  Console console(arguments);
  const auto applied = console.ask(&Session::redo, arguments.city);
  console.print({{"cost", applied.cost}, {"tiles_changed", applied.tiles_changed}},
                {fmt::format("Built again for {}.", format_money(applied.cost))});
}

void who(const Arguments& arguments) {
  Visit visit(arguments);
  print_people(visit.console, visit.company().present);
}

void chat(const Arguments& arguments) {
  Visit visit(arguments);
  print_posts(visit.console, "chat", visit.company().chat);
}

void markers(const Arguments& arguments) {
  Visit visit(arguments);
  print_posts(visit.console, "markers", visit.company().markers);
}

void say(const Arguments& arguments) { send_post(arguments, client::PostKind::Chat); }
void ping(const Arguments& arguments) { send_post(arguments, client::PostKind::Ping); }
void mark(const Arguments& arguments) { send_post(arguments, client::PostKind::Marker); }

void unmark(const Arguments& arguments) {
  Visit visit(arguments);
  visit.console.ask(&Session::unmark, arguments.number);
  visit.console.print({{"removed", arguments.number}}, {"Removed."});
}

void votes(const Arguments& arguments) {
  Visit visit(arguments);
  json::array all;
  Table table{{"VOTE", "BY", "BUILD", "PRICE", "YES", "NO"}};
  for (const client::Proposal& open : visit.company().proposals) {
    const Money price = open.build.price_shown.value_or(0);
    all.push_back(json::object{{"number", open.number},
                               {"name", open.name},
                               {"tool", open.build.tool},
                               {"cost", price},
                               {"yes", open.ayes.size()},
                               {"no", open.noes.size()}});
    table.push_back(
        {std::to_string(open.number), open.name,
         fmt::format("{} at {},{}", open.build.tool, open.build.from.x, open.build.from.y),
         format_money(price), std::to_string(open.ayes.size()), std::to_string(open.noes.size())});
  }
  visit.console.print({{"votes", all}}, lines_of(table));
}

void vote(const Arguments& arguments) {
  Visit visit(arguments);
  visit.console.ask(&Session::vote, arguments.number, arguments.value == "yes");
  visit.console.print({{"voted", arguments.value}}, {fmt::format("Voted {}.", arguments.value)});
}

void identity(const Arguments& arguments) {
  const auto directory = client::config_dir();
  if (arguments.action == "export")
    required(client::export_identity(directory, arguments.file));
  else
    required(client::import_identity(directory, arguments.file));
  const std::string name = required(client::load_identity(directory)).name;
  print_result(
      arguments.json, {{"name", name}},
      {arguments.action == "export"
           ? fmt::format("Wrote {}. Whoever has it is you, so keep it secret.", arguments.file)
           : fmt::format("You are now {}.", name)});
}

}  // namespace borough::cli
