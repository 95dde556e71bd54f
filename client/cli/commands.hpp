#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// One function for each of boroughctl's commands. They print their result, or throw an error that
// names the cause.
namespace borough::cli {

// In the order of client::Visibility.
inline constexpr std::array kVisibilities{"nobody", "spectators", "everyone"};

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

  std::string expires{};
  int uses = 0;
  std::uint64_t number = 0;
  std::optional<std::string> open{}, newcomers{}, allowance{}, vote_above{}, freeze{};
  std::vector<std::string> reserve{};

  bool map_only = false;
  int months = 1, group_count = 0;
  std::vector<std::string> group_names{};

  std::string when{}, since{}, until{};
  int count = 50;
  bool take_back = false, preview = false, deleted = false;
};

void create(const Arguments& arguments);
void list(const Arguments& arguments);
void rules(const Arguments& arguments);
void rename(const Arguments& arguments);
void remove(const Arguments& arguments);
void export_city(const Arguments& arguments);

void build(const Arguments& arguments);
void set(const Arguments& arguments);
void act(const Arguments& arguments);
void show(const Arguments& arguments);
void inspect(const Arguments& arguments);
void traffic(const Arguments& arguments);
void follow(const Arguments& arguments);
void watch(const Arguments& arguments);

void link(const Arguments& arguments);
void advance(const Arguments& arguments);
void ledger(const Arguments& arguments);
void rulebook(const Arguments& arguments);
void copies(const Arguments& arguments);
void lessons(const Arguments& arguments);

void region(const Arguments& arguments);
void link_to(const Arguments& arguments);
void unlink_from(const Arguments& arguments);

void invite(const Arguments& arguments);
void invites(const Arguments& arguments);
void revoke(const Arguments& arguments);
void members(const Arguments& arguments);
void moderate(const Arguments& arguments);
void policy(const Arguments& arguments);
void identity(const Arguments& arguments);
void undo(const Arguments& arguments);
void redo(const Arguments& arguments);
void who(const Arguments& arguments);
void chat(const Arguments& arguments);
void say(const Arguments& arguments);
void ping(const Arguments& arguments);
void mark(const Arguments& arguments);
void markers(const Arguments& arguments);
void unmark(const Arguments& arguments);
void votes(const Arguments& arguments);
void vote(const Arguments& arguments);

void timeline(const Arguments& arguments);
void list_log(const Arguments& arguments);
void away(const Arguments& arguments);
void checkpoint(const Arguments& arguments);
void fork_city(const Arguments& arguments);
void roll_back(const Arguments& arguments);
void revert(const Arguments& arguments);
void undelete(const Arguments& arguments);

// As one line on standard error.
void report_failure(const std::string& cause);

}  // namespace borough::cli
