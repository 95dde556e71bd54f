#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

#include "proto/usage/cli11.hpp"
#include "server/config/settings.hpp"
#include "server/offline/offline.hpp"
#include "server/service/control.hpp"
#include "server/service/serve.hpp"
#include "server/store/backup.hpp"
#include "server/store/copy.hpp"
#include "server/telemetry/log.hpp"

namespace borough {
namespace {

CLI::Option* add_address(CLI::App& command, const std::string& name, auto& address,
                         const std::string& help) {
  const auto parse = [name, &address](const std::string& text) {
    const auto parsed = parse_address(text);
    if (!parsed) throw CLI::ValidationError(name, parsed.error());
    if (parsed->host.find_first_not_of("0123456789") == std::string::npos)
      throw CLI::ValidationError(name, "a port needs its host, as HOST:" + parsed->host);
    address = *parsed;
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("HOST:PORT");
}

void add_data(CLI::App& command, std::filesystem::path& data) {
  command
      .add_option_function<std::string>(
          "--data", [&data](const std::string& path) { data = path; },
          "Where everything is kept; default ~/.local/share/borough")
      ->type_name("DIR");
}

void add_access_options(CLI::App& command, server::ServeOptions& options) {
  using Who = server::FoundingRules::Who;
  CLI::Option* certificate =
      command.add_option("--certificate", options.certificate, "A real certificate chain, as PEM")
          ->type_name("FILE");
  certificate->needs(
      command.add_option("--certificate-key", options.certificate_key, "Its private key")
          ->type_name("FILE")
          ->needs(certificate));
  command
      .add_flag("--behind-proxy", options.behind_proxy,
                "Speak plainly, to a reverse proxy that speaks TLS")
      ->needs("--public-address")
      ->excludes(certificate);
  command
      .add_option_function<std::string>(
          "--creators",
          [&options](const std::string& who) {
            if (who != "administrator")
              options.founding.who = who == "members" ? Who::Members : Who::Anyone;
          },
          "Who may create cities; default administrator")
      ->check(CLI::IsMember({"administrator", "members", "anyone"}));
  const CLI::Range cities(1, server::limits::kCities);
  command.add_option("--cities-each", options.founding.each, "How many each of them may create")
      ->check(cities)
      ->capture_default_str();
  command.add_option("--max-cities", options.founding.in_all, "How many there may be in all")
      ->check(cities);
}

CLI::Option* add_database(CLI::App& command, std::string& url, const std::string& help) {
  return command.add_option("--database", url, help)->type_name("URL");
}

// Each option is a setting too, and belongs in deploy/borough.toml and docs/hosting.md.
void add_retention_options(CLI::App& command, server::Retention& retention) {
  command
      .add_option("--history-megabytes", retention.city_megabytes,
                  "For each city's history; a metro city gets ten times as much")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  command
      .add_option("--total-history-megabytes", retention.server_megabytes,
                  "For the histories of all cities")
      ->check(CLI::Range(1, 1'000'000'000))
      ->capture_default_str();
  command
      .add_option("--keep-deleted-days", retention.deleted_days,
                  "How long a deleted city can be brought back")
      ->check(CLI::Range(0, 3650))
      ->capture_default_str();
}

CLI::App* add_serve(CLI::App& app, server::ServeOptions& options) {
  CLI::App& command = *app.add_subcommand("serve", "Host cities");
  add_data(command, options.data);
  add_address(command, "--listen", options.listen,
              "Where to listen, beyond loopback with TLS; default " + to_string(options.listen));
  add_address(command, "--public-address", options.public_address, "The address put in links");
  add_address(command, "--node-listen", options.node_listen,
              "Where the other nodes reach this one; default a free port beside --listen")
      ->needs(
          add_database(command, options.database,
                       "Be one of several nodes on this PostgreSQL, as postgres://USER@HOST/NAME"));
  add_access_options(command, options);
  add_retention_options(command, options.retention);
  command.add_flag("--demo", options.demo, "Found the demo city if there is no city");
  command.add_flag("--public-metrics", options.public_metrics, "Serve /metrics beyond loopback");
  command
      .add_option_function<std::string>(
          "--log-format",
          [](const std::string& format) {
            if (format == "json") server::log_as_json();
          },
          "How the log is written; default text")
      ->check(CLI::IsMember({"text", "json"}));
  command
      .add_flag("--new-admin-link", options.new_admin_link,
                "End every earlier administrator's link")
      ->configurable(false);
  command
      .add_flag("--until-stdin-closes", options.until_stdin_closes,
                "Stop when the program that started it ends")
      ->configurable(false);
  return command.callback([&options] { server::serve(options); });
}

CLI::App* add_control(CLI::App& command, server::ControlOptions& options,
                      void (*action)(const server::ControlOptions&)) {
  add_data(command, options.data);
  command.add_flag("--json", options.json, "Print JSON")->configurable(false);
  return command.callback([&options, action] { action(options); });
}

// The directory of a node may still hold what it had as a single server.
void refuse_postgres(CLI::App& command) {
  command
      .add_option_function<std::string>(
          "--database",
          [](const std::string& /*url*/) {
            throw CLI::ValidationError("--database",
                                       "the data is in PostgreSQL, so use pg_dump and pg_restore");
          },
          "Refused: PostgreSQL has its own tools for this")
      ->type_name("URL");
}

CLI::App* add_backup(CLI::App& app, server::ServeOptions& options, std::string& file) {
  CLI::App& command = *app.add_subcommand("backup", "Copy all the data, even while it is served");
  command.add_option("FILE", file, "The new file")->required();
  add_data(command, options.data);
  refuse_postgres(command);
  return command.callback([&options, &file] {
    server::back_up(options.data, file);
    std::cout << "Wrote " << file << ".\n";
  });
}

CLI::App* add_restore(CLI::App& app, server::ServeOptions& options, std::string& file) {
  CLI::App& command = *app.add_subcommand("restore", "Put a backup in place of the data");
  command.add_option("FILE", file, "A file that \"backup\" wrote")->required();
  add_data(command, options.data);
  refuse_postgres(command);
  return command.callback([&options, &file] {
    const std::filesystem::path replaced = server::restore(options.data, file);
    std::cout << "Restored " << file << ". Repeat any ban or revoking done since it was taken.\n";
    if (!replaced.empty()) std::cout << "The earlier data is in " << replaced.string() << ".\n";
  });
}

CLI::App* add_copy_data(CLI::App& app, server::ServeOptions& options) {
  CLI::App& command =
      *app.add_subcommand("copy-data", "Copy a stopped server's data to an empty PostgreSQL");
  add_data(command, options.data);
  add_database(command, options.database, "The database, as postgres://USER@HOST/NAME")->required();
  return command.callback([&options] {
    auto rows = server::copy_data(options.data, options.database);
    std::cout << "Copied everything to the database. Cities: " << rows["cities"]
              << ". Players: " << rows["players"] << ".\n";
  });
}

void add_survey(CLI::App& app, offline::SurveyOptions& options) {
  CLI::App& command = *app.add_subcommand("survey", "Print a city file's census and maps");
  command.add_option("FILE", options.file, "A classic city file")->required();
  command.add_flag("--json", options.json, "Print JSON");
  command.callback([&options] { offline::survey(options); });
}

void add_simulate(CLI::App& app, offline::SimulateOptions& options) {
  CLI::App& command = *app.add_subcommand("simulate", "Run a city file as fast as it will go");
  command.add_option("FILE", options.file, "A classic city file")->required();
  command.add_option("--years", options.years, "Years to run")->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", options.seed, "The same seed gives the same run");
  command.add_option("--rules", options.rules, "The rule set")
      ->check(CLI::IsMember({"classic", "metro"}));
  command.add_option("--speed", options.speed, "Default 3")->check(CLI::Range(1, 3));
  command.add_option("--level", options.level, "Difficulty, 0 to 2; default from the file");
  command.add_option("--tax", options.tax, "Percent, 0 to 20; default from the file");
  command.add_option("--funds", options.funds, "Dollars; default from the file");
  command.add_option("--disasters", options.disasters, "Default on")
      ->check(CLI::IsMember({"on", "off"}));
  command.add_flag("--json", options.json, "Print a line of JSON for each year");
  command.callback([&options] { offline::simulate(options); });
}

int run(int argc, char** argv) {
  CLI::App app("Hosts Borough cities.", "borough-server");
  app.require_subcommand(1);
  usage::add_self_description(app, BOROUGH_VERSION);
  server::ServeOptions serve;
  server::ControlOptions control;
  offline::SurveyOptions survey;
  offline::SimulateOptions simulate;
  std::string backup;
  server::make_settings_of(
      {add_serve(app, serve), add_copy_data(app, serve), add_backup(app, serve, backup),
       add_restore(app, serve, backup),
       add_control(*app.add_subcommand("status", "Check that the server answers"), control,
                   server::print_status),
       add_control(*app.add_subcommand("stop", "Have the server save its cities and stop"), control,
                   server::stop_server)});
  add_survey(app, survey);
  add_simulate(app, simulate);
  return usage::parse_and_run(app, argc, argv);
}

}  // namespace
}  // namespace borough

int main(int argc, char** argv) try {
  return borough::run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "borough-server: " << error.what() << '\n';
  return 1;
}
