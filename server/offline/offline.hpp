#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

// The commands that work on a city file with no server. Each prints to standard output, and throws
// std::runtime_error with the cause if it fails.
namespace borough::offline {

struct SurveyOptions {
  std::filesystem::path file;
  bool json = false;
};

struct SimulateOptions {
  std::filesystem::path file;
  std::string rules = "classic";  // Or "metro".
  int years = 1;
  std::uint64_t seed = 0;
  int speed = 3;  // 1 to 3.
  std::optional<int> level, tax;
  std::optional<std::int64_t> funds;
  bool disasters = true;
  bool json = false;
};

// The census and maps just after loading.
void survey(const SurveyOptions& options);
// A line for each year, then the time taken.
void simulate(const SimulateOptions& options);

}  // namespace borough::offline
