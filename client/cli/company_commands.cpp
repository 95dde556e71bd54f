#include <cstdint>

#include <boost/json/array.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "client/cli/arguments.hpp"
#include "client/cli/console.hpp"

namespace borough::cli {
namespace {

namespace json = boost::json;
using client::Person;
using client::Session;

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

// One who only reads comes as a spectator. A builder's leaving would be marked in the history.
enum class Errand : std::uint8_t { Reading, Acting };

class Visit {
 public:
  Visit(const Arguments& arguments, Errand errand)
      : console(arguments,
                {.company_changed = [this](const client::CompanyChanges&) { met_ = true; }}) {
    console.ask(
        &Session::join, arguments.city,
        client::JoinOptions{.spectate = errand == Errand::Reading, .view = {.company = true}});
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
  Visit visit(arguments, Errand::Acting);
  const client::Post post = visit.console.ask(&Session::post, draft);
  visit.console.print({{"number", post.number}}, {fmt::format("Posted as {}.", post.number)});
}

}  // namespace

void members(const Arguments& arguments) {
  Console console(arguments);
  print_people(console, console.ask(&Session::members, arguments.city, arguments.search));
}

void who(const Arguments& arguments) {
  Visit visit(arguments, Errand::Reading);
  print_people(visit.console, visit.company().present);
}

void chat(const Arguments& arguments) {
  Visit visit(arguments, Errand::Reading);
  print_posts(visit.console, "chat", visit.company().chat);
}

void markers(const Arguments& arguments) {
  Visit visit(arguments, Errand::Reading);
  print_posts(visit.console, "markers", visit.company().markers);
}

void say(const Arguments& arguments) { send_post(arguments, client::PostKind::Chat); }
void ping(const Arguments& arguments) { send_post(arguments, client::PostKind::Ping); }
void mark(const Arguments& arguments) { send_post(arguments, client::PostKind::Marker); }

void unmark(const Arguments& arguments) {
  Visit visit(arguments, Errand::Acting);
  visit.console.ask(&Session::unmark, arguments.number);
  visit.console.print({{"removed", arguments.number}}, {"Removed."});
}

void votes(const Arguments& arguments) {
  Visit visit(arguments, Errand::Reading);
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
  Visit visit(arguments, Errand::Acting);
  visit.console.ask(&Session::vote, arguments.number, arguments.value == "yes");
  visit.console.print({{"voted", arguments.value}}, {fmt::format("Voted {}.", arguments.value)});
}

}  // namespace borough::cli
