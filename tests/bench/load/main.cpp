// Puts load on a server for tests/bench/rig.py. It reads one order a line from standard input,
// answers each with a line of JSON, and keeps its viewers going in between.
#include <algorithm>
#include <cstdio>
#include <future>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "proto/wire/loop.hpp"
#include "tests/bench/load/crowd.hpp"
#include "tests/bench/load/visitor.hpp"
#include "tests/support/paths.hpp"

namespace borough::bench {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// Makes the request with this number, and calls back when it has been answered.
using Request = std::function<void(int number, std::function<void()> answered)>;

auto upon_success(const std::function<void()>& then) {
  return [then](const auto& reply) {
    if (!reply) throw std::runtime_error(reply.error().message);
    then();
  };
}

// Cities are numbered from 0 as they are founded.
std::string city_named(int number) { return fmt::format("City {}", number); }

class LoadGenerator {
 public:
  explicit LoadGenerator(const Link& link) : crowd_(link), host_(crowd_.add()) {}

  void run() {
    for (;;) {
      auto order = std::async(std::launch::async, [] {
        std::string line;
        std::getline(std::cin, line);
        return line;
      });
      crowd_.run_until(
          [&] { return order.wait_for(Milliseconds(0)) == std::future_status::ready; });
      std::istringstream words(order.get());
      std::string verb;
      int count = 0;
      if (!(words >> verb >> count)) return;
      std::cout << obey(verb, count, words) << '\n' << std::flush;
    }
  }

 private:
  std::string obey(const std::string& verb, int count, std::istream& words) {
    if (verb == "found" || verb == "found_always_on") return found(count, verb != "found", words);
    if (verb == "speed") return set_speed(count, words);
    if (verb == "visit") return visit(count, words);
    if (verb == "watch") return watch(count, words);
    if (verb == "tax") return set_tax(count);
    if (verb == "busy") return keep_busy(count, words);
    if (verb == "wake") return wake(count);
    if (verb == "search") return search(count);
    if (verb == "tally") return tally();
    throw std::runtime_error("there is no order " + verb);
  }

  // Reports how long the requests took, with so many under way at once.
  std::string time(int count, int at_once, const Request& request) {
    std::vector<double> taken;
    int made = 0;
    crowd_.run_until([&] {
      while (made < count && made - std::ssize(taken) < at_once) {
        request(made++, [&taken, start = wire::Clock::now()] {
          taken.push_back(Milliseconds(wire::Clock::now() - start).count());
        });
      }
      return std::ssize(taken) == count;
    });
    std::ranges::sort(taken);
    return fmt::format(R"({{"median_ms":{:.2f},"p99_ms":{:.2f}}})", taken.at(count / 2),
                       taken.at(count * 99 / 100));
  }

  // Under some rules at some speed, from each of the files in turn, or else small and bare.
  std::string found(int count, bool always_on, std::istream& words) {
    std::string rules;
    int speed = 0;
    words >> rules >> speed;
    std::vector<std::string> files;
    for (std::string path; words >> std::quoted(path);) files.push_back(test::read_file(path));
    return time(count, 32, [&](int number, const auto& answered) {
      client::NewCity city{.name = city_named(founded_++),
                           .rules = rules,
                           .funds = 100'000'000,
                           .settings = {{"speed", speed}, {"disasters", 0}},
                           .always_on = always_on};
      if (rules == "town") {
        city = {.name = city.name, .rules = rules};
      } else if (files.empty()) {
        city.size = {32, 32};
      } else {
        city.file = files[number % files.size()];
      }
      host_.create(city, upon_success(answered));
    });
  }

  // So many more viewers, spread over so many cities from the first.
  std::string watch(int viewers, std::istream& words) {
    int first = 0;
    int cities = 0;
    std::string layers;
    words >> first >> cities >> layers;
    return time(viewers, 1000, [&](int number, const auto& answered) {
      crowd_.add().join(city_named(first + (number % cities)),
                        {.spectate = true, .view = {.all_overlays = layers == "all"}},
                        upon_success(answered));
    });
  }

  std::string set_tax(int count) {
    return time(count, 1, [&](int number, const auto& answered) {
      host_.command(city_named(0), SetCommand{"tax", 6 + (number % 2)}, upon_success(answered));
    });
  }

  // So many commands from a builder in each of so many cities, all at work at once.
  std::string keep_busy(int count, std::istream& words) {
    int cities = 0;
    words >> cities;
    std::vector<client::Session*> builders;
    time(cities, cities, [&](int number, const auto& answered) {
      builders.emplace_back(&crowd_.add())->join(city_named(number), {}, upon_success(answered));
    });
    return time(count, cities, [&](int number, const auto& answered) {
      builders[number % cities]->command("", SetCommand{"tax", 6 + (number / cities % 2)},
                                         upon_success(answered));
    });
  }

  std::string set_speed(int cities, std::istream& words) {
    int first = 0;
    int speed = 0;
    words >> first >> speed;
    return time(cities, 32, [&](int number, const auto& answered) {
      host_.command(city_named(first + number), SetCommand{"speed", speed}, upon_success(answered));
    });
  }

  std::string wake(int count) {
    return time(count, 1, [&](int number, const auto& answered) {
      host_.join(city_named(number), {.spectate = true}, upon_success(answered));
    });
  }

  // One after another, each to any of the cities.
  std::string visit(int count, std::istream& words) {
    int cities = 0;
    words >> cities;
    int builds = 0;
    for (int made = 0; made < count; ++made)
      builds += pay_visit(host_.link(), city_named(random_.below(cities)), random_);
    return fmt::format(R"({{"builds":{}}})", builds);
  }

  std::string search(int count) {
    return time(count, 1, [&](int number, const auto& answered) {
      const client::LobbyQuery query =
          number % 2 == 0
              ? client::LobbyQuery{.search = fmt::format("y {}", 7919 * number % founded_)}
              : client::LobbyQuery{.offset = founded_ / count * number};
      host_.list(query, upon_success(answered));
    });
  }

  std::string tally() const {
    client::StreamStats all;
    std::int64_t steps = 0;
    for (const client::Session& session : crowd_.sessions()) {
      if (&session == &host_) continue;
      all.bytes += session.stats().bytes;
      all.messages += session.stats().messages;
      all.resyncs += session.stats().resyncs;
      if (session.city() != nullptr) steps += session.city()->figure("step");
    }
    return fmt::format(R"({{"bytes":{},"messages":{},"resyncs":{},"steps":{}}})", all.bytes,
                       all.messages, all.resyncs, steps);
  }

  Crowd crowd_;
  client::Session& host_;
  int founded_ = 0;
  Random random_{1};
};

}  // namespace
}  // namespace borough::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give the file that holds the administrator's link");
  const auto link = borough::parse_link(borough::test::read_file(argv[1]));
  if (!link) throw std::runtime_error(link.error());
  borough::bench::LoadGenerator(*link).run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "load-generator: %s\n", error.what());
  return 1;
}
