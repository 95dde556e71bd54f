#include <cstdio>
#include <exception>

#include <CLI/CLI.hpp>

#include "server/offline/offline.hpp"

namespace borough {
namespace {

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
  command.add_option("--rules", "The rule set")->check(CLI::IsMember({"classic"}));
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
  offline::SurveyOptions survey;
  offline::SimulateOptions simulate;
  add_survey(app, survey);
  add_simulate(app, simulate);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  }
  return 0;
}

}  // namespace
}  // namespace borough

int main(int argc, char** argv) try {
  return borough::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "borough-server: %s\n", error.what());
  return 1;
}
