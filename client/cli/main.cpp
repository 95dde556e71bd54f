#include <exception>

#include <CLI/CLI.hpp>

#include "client/cli/commands.hpp"
#include "client/session/classroom.hpp"

namespace borough::cli {
namespace {

class CommandLine {
 public:
  CommandLine() : app_("Creates, builds in and watches Borough cities.", "boroughctl") {
    app_.set_version_flag("--version", "boroughctl " BOROUGH_VERSION);
    app_.add_option("--server", given_.server, "A borough:// link; otherwise the local server")
        ->envname("BOROUGH_SERVER");
    app_.add_option("--player", given_.player, "The name that others see");
    app_.add_flag("--json", given_.json, "Print JSON");
    app_.fallthrough()->require_subcommand(0, 1);
    add_create();
    add_lobby_commands();
    add_city_commands();
    add_town_commands();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    }
    if (app_.get_subcommands().empty())
      throw std::runtime_error("no command was given; see boroughctl --help");
    return 0;
  }

 private:
  using Action = void (*)(const Arguments&);

  CLI::App& add(const std::string& name, const std::string& help, Action action) {
    return *app_.add_subcommand(name, help)->callback([this, action] { action(given_); });
  }
  CLI::App& add_for_city(const std::string& name, const std::string& help, Action action) {
    return require(add(name, help, action), "CITY", given_.city, "Its id or name");
  }
  static CLI::App& require(CLI::App& command, const std::string& name, std::string& value,
                           const std::string& help) {
    command.add_option(name, value, help)->required();
    return command;
  }

  void add_create() {
    CLI::App& command = require(add("create", "Found a city", create), "NAME", given_.name, "");
    command.add_option("--rules", given_.rules, "The rule set");
    command.add_option("--from", given_.file, "A city file to open, or a city or map link");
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
    add("list", "List the cities", list).add_option("--search", given_.search, "Part of a name");
    add("rules", "List the tools, figures, actions, overlays and starts", rules);
    add_for_city("invite", "Make a link that lets someone in", invite)
        .add_option("--role", given_.role)
        ->required()
        ->check(CLI::IsMember({"builder", "spectator"}));
    require(add_for_city("rename", "Rename a city", rename), "NAME", given_.name, "");
    add_for_city("delete", "Delete a city for good", remove)
        .add_flag("-y,--yes", given_.yes, "Do not ask");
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
    add_for_city("show", "Print a city's figures", show)
        .add_flag("--tiles", given_.tiles, "And the id of every tile, row by row");
    require(add_for_city("inspect", "Say what is on a tile", inspect), "AT", given_.from, "X,Y");

    CLI::App& watching = add_for_city("watch", "Follow a city, a line a second", watch);
    watching.add_option("--seconds", given_.seconds, "Otherwise until interrupted")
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
    table.add_option("--csv", given_.file, "Also write the table to this file");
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
