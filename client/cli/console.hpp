#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "client/cli/commands.hpp"
#include "client/session/await.hpp"

namespace borough::cli {

using Table = std::vector<std::vector<std::string>>;

// One or the other. Whatever the server put in the lines stays text.
void print_result(bool as_json, const boost::json::object& json,
                  const std::vector<std::string>& lines);

// A command's server and its standard output.
class Console {
 public:
  // Connects.
  explicit Console(const Arguments& arguments, client::SessionEvents events = {});

  client::Session& session() { return session_; }

  // Makes a request of the session, and returns the answer or the error.
  auto attempt(auto request, const auto&... arguments) {
    return client::await(session_, kTimeout, request, arguments...);
  }
  // The same, but an error is thrown.
  auto ask(auto request, const auto&... arguments) {
    auto outcome = attempt(request, arguments...);
    if (!outcome) throw std::runtime_error(outcome.error().message);
    return std::move(*outcome);
  }

  // The same for work that takes many requests.
  template <typename Value>
  Value finish(auto start, const auto&... arguments) {
    std::optional<std::expected<Value, client::Error>> outcome;
    start(session_, arguments...,
          [&](std::expected<Value, client::Error> given) { outcome = std::move(given); });
    if (!session_.run_until([&] { return outcome.has_value(); }, 5 * kTimeout))
      throw std::runtime_error("the server did not answer in time");
    if (!*outcome) throw std::runtime_error(outcome->error().message);
    return std::move(**outcome);
  }

  void print(const boost::json::object& json, const std::vector<std::string>& lines) const {
    print_result(json_, json, lines);
  }

 private:
  static constexpr std::chrono::seconds kTimeout{60};

  bool json_;
  client::Session session_;
};

// Lines with the columns aligned.
std::vector<std::string> lines_of(const Table& table);

const char* name_of(client::Role role);
// As "March 1902".
std::string format_month(std::int64_t month);
// As "06:05".
std::string format_time_of_day(std::int64_t minute);
std::string format_count(std::int64_t count);
std::string format_figure(const FigureSpec& figure, std::int64_t value);

}  // namespace borough::cli
