#pragma once

#include <optional>
#include <string>
#include <vector>

// One function for each of boroughctl's commands. They print their result, or throw an error that
// names the cause.
namespace borough::cli {

// As typed. Each command reads those that it has.
struct Arguments {
  std::string server{}, player{};
  bool json = false;

  std::string city{}, name{}, file{};
  std::string rules{}, start{};
  std::optional<std::string> seed{}, size{}, speed{}, funds{}, disasters{};
  std::optional<int> level{};
  bool flat = false, always_on = false;

  std::string search{};
  std::string tool{}, from{}, to{};
  std::string figure{}, value{}, action{};
  std::string role{}, layers{};
  int seconds = 0;
  bool tiles = false, yes = false;

  bool map_only = false;
  int months = 1, group_count = 0;
  std::vector<std::string> group_names{};
};

void create(const Arguments& arguments);
void list(const Arguments& arguments);
void rules(const Arguments& arguments);
void invite(const Arguments& arguments);
void rename(const Arguments& arguments);
void remove(const Arguments& arguments);
void export_city(const Arguments& arguments);

void build(const Arguments& arguments);
void set(const Arguments& arguments);
void act(const Arguments& arguments);
void show(const Arguments& arguments);
void inspect(const Arguments& arguments);
void watch(const Arguments& arguments);

void link(const Arguments& arguments);
void advance(const Arguments& arguments);
void ledger(const Arguments& arguments);
void rulebook(const Arguments& arguments);
void copies(const Arguments& arguments);
void lessons(const Arguments& arguments);

// As one line on standard error.
void report_failure(const std::string& cause);

}  // namespace borough::cli
