// Times seeks in a real city that a real server has been running, under each rule set and speed.
// Usage: history-bench CITY-FILE SECONDS
#include <algorithm>
#include <list>
#include <thread>

#include <fmt/format.h>

#include "client/session/await.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

using client::Session;
using Clock = std::chrono::steady_clock;

constexpr int kSeeks = 30;

auto ask(Session& session, auto request, const auto&... arguments) {
  auto outcome = client::await(session, kPatience, request, arguments...);
  if (!outcome) throw std::runtime_error(outcome.error().message);
  return std::move(*outcome);
}

struct Trial {
  Trial(const Link& link, const std::string& file, std::string its_rules, int its_speed)
      : rules(std::move(its_rules)), speed(its_speed), session(link, client::new_identity("Ann")) {
    const client::NewCity city{
        .name = rules, .rules = rules, .file = file, .settings = {{"speed", speed}}};
    ask(session, &Session::join, ask(session, &Session::create, city).city.id,
        client::JoinOptions{.spectate = true});
  }

  // Backwards, so that none can go on from the one before.
  void seek_and_report() {
    const client::Timeline timeline = ask(session, &Session::timeline, "");
    std::vector<double> times;
    int exact = 0;
    for (int seek = kSeeks; seek > 0; --seek) {
      const client::Moment wanted =
          timeline.first + (timeline.last - timeline.first) * seek / kSeeks;
      const auto began = Clock::now();
      exact += ask(session, &Session::seek, "", client::Seek{wanted}).moment == wanted ? 1 : 0;
      times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    }
    std::ranges::sort(times);
    const auto report = [this](const char* name, const char* unit, double value) {
      fmt::print(R"({{"name":"{}_speed_{}_{}","unit":"{}","ours":{:.1f},"peer":null}})"
                 "\n",
                 rules, speed, name, unit, value);
    };
    const auto stops = static_cast<double>(timeline.stops.size());
    report("median_seek", "ms", times[kSeeks / 2]);
    report("longest_seek", "ms", times.back());
    report("exact_seeks", "%", 100.0 * exact / kSeeks);
    // The founding's snapshot comes only once.
    const auto ran = static_cast<double>(timeline.stops.back().at - timeline.stops.front().at);
    report("snapshots", "MB an hour",
           static_cast<double>(timeline.bytes) / 1e6 * (stops - 1) / stops * 3600 /
               std::max(ran, 1.0));
  }

  std::string rules;
  int speed;
  Session session;
};

void run(const std::string& path, int seconds) {
  const ServerProcess server;
  std::list<Trial> trials;
  for (const char* rules : {"classic", "metro"})
    for (const int speed : {3, 5})
      trials.emplace_back(server.link(), read_file(path), rules, speed);
  for (const auto end = Clock::now() + std::chrono::seconds(seconds); Clock::now() < end;
       std::this_thread::sleep_for(std::chrono::milliseconds(50)))
    for (Trial& trial : trials) trial.session.poll();
  for (Trial& trial : trials) trial.seek_and_report();
}

}  // namespace
}  // namespace borough::test

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: history-bench CITY-FILE SECONDS");
  borough::test::run(argv[1], std::stoi(argv[2]));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
