#include <exception>
#include <utility>

#include <CLI/CLI.hpp>

#include "client/cli/commands.hpp"
#include "client/session/classroom.hpp"
#include "client/session/region.hpp"
#include "proto/link/link.hpp"
#include "proto/usage/cli11.hpp"

namespace borough::cli {
namespace {

constexpr const char* kWhenHelp = "A checkpoint, a moment, a time ago as 10m, left or founding";

class CommandLine {
 public:
  CommandLine() : app_("Creates, builds in and watches Borough cities.", "boroughctl") {
    usage::add_self_description(app_, BOROUGH_VERSION);
    app_.add_option("--server", given_.server,
                    "A borough:// link; otherwise BOROUGH_SERVER, or the local server")
        ->type_name("LINK")
        ->envname("BOROUGH_SERVER");
    app_.add_option("--player", given_.player, "The name that others see, from now on");
    app_.add_flag("--json", given_.json, "Print JSON");
    app_.fallthrough()->require_subcommand(0, 1)->callback([this] {
      if (app_.get_subcommands().empty())
        throw std::runtime_error("no command was given; see boroughctl --help");
    });
    add_create();
    add_lobby_commands();
    add_city_commands();
    add_access_commands();
    add_company_commands();
    add_town_commands();
    add_history_commands();
    add_region_commands();
  }

  int run(int argc, char** argv) { return usage::parse_and_run(app_, argc, argv); }

 private:
  using Action = void (*)(const Arguments&);

  CLI::App& add(const std::string& name, const std::string& help, Action action) {
    return *app_.add_subcommand(name, help)->callback([this, action] {
      // Taken for a name, a link would show its key to another server.
      if (const auto link = parse_link(given_.city))
        given_.server = std::exchange(given_.city, link->city);
      action(given_);
    });
  }
  CLI::App& add_for_city(const std::string& name, const std::string& help, Action action) {
    return require(add(name, help, action), "CITY", given_.city,
                   "Its id, its name or a link to it");
  }
  static CLI::App& require(CLI::App& command, const std::string& name, std::string& value,
                           const std::string& help) {
    command.add_option(name, value, help)->required();
    return command;
  }

  void add_create() {
    CLI::App& command = require(add("create", "Found a city", create), "NAME", given_.name, "");
    command.add_option("--rules", given_.rules, "The rule set");
    command.add_option("--from", given_.file, "A city file to open, or a city or map link")
        ->type_name("FILE-OR-LINK");
    command.add_option("--start", given_.start, "The demo or a scenario; see \"rules\"");
    command.add_option("--seed", given_.seed, "The same seed gives the same land");
    command.add_option("--size", given_.size, "As 120x100");
    command.add_flag("--flat", given_.flat, "Bare land");
    command.add_option("--level", given_.level, "Difficulty, from 0")->check(CLI::Range(0, 100));
    command.add_option("--speed", given_.speed, "0 is paused");
    command.add_option("--funds", given_.funds, "Dollars");
    command.add_option("--disasters", given_.disasters, "on or off");
    command.add_flag("--always-on", given_.always_on, "Keep running with nobody in it");
  }

  void add_lobby_commands() {
    CLI::App& listing = add("list", "List the cities", list);
    listing.add_option("--search", given_.search, "Part of a name");
    listing.add_flag("--deleted", given_.deleted, "Those of yours that can be brought back");
    add("rules", "List the tools, figures, actions, overlays and starts", rules);
    require(add_for_city("rename", "Rename a city", rename), "NAME", given_.name, "");
    add_for_city("delete", "Delete a city", remove).add_flag("-y,--yes", given_.yes, "Do not ask");
    require(add_for_city("export", "Save a city as a file", export_city), "FILE", given_.file,
            "Its extension chooses the format: .borough, .cty, .link or .map-link");
    add_for_city("link", "Print a link that holds the whole city", link)
        .add_flag("--map", given_.map_only, "Only its terrain");
  }

  void add_city_commands() {
    CLI::App& building =
        add_for_city("build", "Use a tool at a tile, or drag it to another", build);
    require(building, "TOOL", given_.tool, "As road or residential; see \"rules\"");
    require(building, "FROM", given_.from, "X,Y");
    building.add_option("TO", given_.to, "X,Y");

    CLI::App& setting = add_for_city("set", "Change the speed, the tax or another figure", set);
    require(setting, "FIGURE", given_.figure, "As speed or tax; see \"rules\"");
    require(setting, "VALUE", given_.value, "");

    require(add_for_city("act", "Order a disaster, or start a town afresh", act), "ACTION",
            given_.action, "See \"rules\"");
    CLI::App& showing = add_for_city("show", "Print a city's figures", show);
    showing.add_flag("--tiles", given_.tiles, "And the id of every tile, row by row");
    showing.add_option("--at", given_.when, kWhenHelp);
    require(add_for_city("inspect", "Say what is on a tile", inspect), "AT", given_.from, "X,Y");
    add_for_city("traffic", "List a Metro city's worst jams", traffic);

    CLI::App& watching = add_for_city("watch", "Follow a city, a line a second", watch);
    CLI::App& following = add_for_city("follow", "Follow a Metro worker through the day", follow);
    following.add_option("WORKER", given_.number, "A number that \"inspect\" lists")
        ->required()
        ->check(CLI::Range(std::uint32_t{1}, ~std::uint32_t{0}));
    for (CLI::App* lasting : {&watching, &following})
      lasting->add_option("--seconds", given_.seconds, "Otherwise until interrupted")
          ->check(CLI::Range(1, 100'000'000));
    watching.add_option("--layers", given_.layers, "Also receive: all, or as crime,power,movers");
  }

  void add_town_commands() {
    add_for_city("advance", "Move a town on to its next month", advance)
        .add_option("--months", given_.months, "More than one")
        ->check(CLI::Range(1, 1200));
    add_for_city("ledger", "Print a town's books, month by month", ledger);
    require(add("rulebook", "Print a rulebook and its lessons", rulebook), "RULES", given_.rules,
            "As town");

    CLI::App& copying =
        add_for_city("copies", "Give each group a copy of a town, and an invite", copies);
    copying.add_option("GROUP", given_.group_names, "A name for each group");
    copying.add_option("--groups", given_.group_count, "Or so many, numbered")
        ->check(CLI::Range(1, client::kMaxGroups));

    CLI::App& table = add("lessons", "Show the lessons that each town has done", lessons);
    table.add_option("--search", given_.search, "Part of a name");
    table.add_option("--csv", given_.file, "Also write the table to this file")->type_name("FILE");
  }

  void add_region_commands() {
    add_for_city("region", "List a city's links and offers, and who commutes", region);
    const std::string other = "Its id or name";
    require(add_for_city("link-to", "Offer to be a city's neighbour, or accept its offer", link_to),
            "NEIGHBOUR", given_.name, other)
        .add_option("EDGE", given_.value, "Of CITY; not needed to accept")
        ->transform(CLI::IsMember(
            std::vector<std::string>(client::kEdgeNames.begin(), client::kEdgeNames.end()),
            CLI::ignore_case));
    require(add_for_city("unlink", "End a link, or withdraw or decline an offer", unlink_from),
            "NEIGHBOUR", given_.name, other);
  }

  void add_access_commands() {
    CLI::App& inviting = add_for_city("invite", "Make a link that lets someone in", invite);
    inviting.add_option("--role", given_.role, "What the link gives")
        ->required()
        ->check(CLI::IsMember({"builder", "spectator"}));
    inviting.add_option("--expires", given_.expires, "As 30m, 12h or 7d; otherwise never");
    inviting.add_option("--uses", given_.uses, "By how many players; otherwise any number")
        ->check(CLI::Range(1, 1'000'000));
    add_for_city("invites", "List the invitations that still work", invites);
    add_for_city("revoke", "End an invitation", revoke)
        .add_option("ID", given_.number, "See \"invites\"")
        ->required();

    add_for_city("members", "List the players that a city knows", members)
        .add_option("--search", given_.search, "Part of a name");
    const std::string player = "A name or a number; see \"members\"";
    require(add_for_city("role", "Change a player's role, or hand the city on", moderate), "PLAYER",
            given_.name, player)
        .add_option("ROLE", given_.action)
        ->required()
        ->check(CLI::IsMember({"spectator", "builder", "owner"}));
    for (const auto& [name, help] :
         {std::pair{"kick", "Turn a player out, until they have a new link"},
          {"ban", "Keep a player out"},
          {"unban", "Lift a ban"},
          {"mute", "Silence a player"},
          {"unmute", "Let a player speak again"}})
      require(add_for_city(name, help, moderate), "PLAYER", given_.name, player)
          .preparse_callback([this, measure = name](std::size_t) { given_.action = measure; });

    CLI::App& governing = add_for_city("policy", "Show or change the owner's rules", policy);
    governing.add_option("--open", given_.open, "To whom, without an invitation")
        ->check(
            CLI::IsMember(std::vector<std::string>(kVisibilities.begin(), kVisibilities.end())));
    governing.add_option("--newcomers", given_.newcomers, "If it is open to everyone")
        ->check(CLI::IsMember({"watch", "build"}));
    governing.add_option("--allowance", given_.allowance,
                         "Dollars for each builder; 0 is no limit");
    governing.add_option("--vote-above", given_.vote_above, "Dollars; 0 is never");
    governing.add_option("--reserve", given_.reserve, "For the owner alone, as tax,speed")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"tax", "speed", "disasters", "none"}));
    governing.add_option("--freeze", given_.freeze, "Stop all building")
        ->check(CLI::IsMember({"on", "off"}));

    CLI::App& moving = add("identity", "Take your identity to another computer", identity);
    moving.add_option("WHAT", given_.action)
        ->required()
        ->check(CLI::IsMember({"export", "import"}));
    require(moving, "FILE", given_.file, "");
  }

  void add_company_commands() {
    add_for_city("undo", "Take back your latest build, with a refund", undo);
    add_for_city("redo", "Build again what you undid", redo);
    add_for_city("who", "List who is in a city", who);
    add_for_city("chat", "Print the recent chat", chat);
    require(add_for_city("say", "Write in the chat", say), "TEXT", given_.name, "");
    require(add_for_city("ping", "Draw everyone's eye to a tile", ping), "AT", given_.from, "X,Y");
    require(require(add_for_city("mark", "Leave a plan marker", mark), "AT", given_.from, "X,Y"),
            "NOTE", given_.name, "");
    add_for_city("markers", "List the plan markers", markers);
    add_for_city("unmark", "Remove a plan marker", unmark)
        .add_option("NUMBER", given_.number, "See \"markers\"")
        ->required();
    add_for_city("votes", "List the builds that await a vote", votes);
    CLI::App& voting = add_for_city("vote", "Vote on a build", vote);
    voting.add_option("NUMBER", given_.number, "See \"votes\"")->required();
    voting.add_option("ANSWER", given_.value)->required()->check(CLI::IsMember({"yes", "no"}));
  }

  CLI::App& with_span(CLI::App& command) {
    command.add_option("--since", given_.since, kWhenHelp);
    command.add_option("--until", given_.until, "The same");
    return command;
  }

  void add_history_commands() {
    add_for_city("timeline", "List a city's checkpoints and events", timeline);
    add_for_city("away", "Say what has happened since you left", away);
    CLI::App& logging = with_span(add_for_city("log", "List who did what, newest first", list_log));
    logging.add_option("--by", given_.name, "A player's name or number");
    logging.add_option("--tile", given_.from, "X,Y");
    logging.add_option("--count", given_.count, "At most so many")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();

    require(add_for_city("checkpoint", "Keep this moment under a name", checkpoint), "NAME",
            given_.name, "Its name")
        .add_flag("--remove", given_.take_back, "Let it go instead");
    require(add_for_city("fork", "Found a new city from any moment of this one", fork_city), "NAME",
            given_.name, "The new city's")
        .add_option("--at", given_.when, kWhenHelp);
    CLI::App& rolling = add_for_city("rollback", "Take the whole city back in time", roll_back);
    rolling.add_option("WHEN", given_.when, kWhenHelp);
    rolling.add_flag("--undo", given_.take_back, "Go to just before the latest rollback");
    with_span(require(add_for_city("revert", "Take back one player's changes", revert), "PLAYER",
                      given_.name, "A name or a number; see \"log\""))
        .add_flag("--preview", given_.preview, "Only say what it would do");
    add_for_city("undelete", "Bring a deleted city back", undelete);
  }

  Arguments given_;
  CLI::App app_;
};

}  // namespace
}  // namespace borough::cli

int main(int argc, char** argv) try {
  return borough::cli::CommandLine().run(argc, argv);
} catch (const std::exception& error) {
  borough::cli::report_failure(error.what());
  return 1;
}
