#pragma once

#include <chrono>
#include <list>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "server/store/database.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/balancer.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {

// Lays one road after another in a city, a few dozen a second, whatever happens to the server.
class RoadLayer {
 public:
  using Clock = std::chrono::steady_clock;

  // Two in one city take different halves.
  RoadLayer(const Link& link, int half);

  void work();
  bool busy() const { return busy_; }
  void rest() { resting_ = true; }

  Player player;
  const std::string city;
  std::vector<TilePos> laid;
  std::vector<std::string> refusals;
  Clock::duration longest_wait{};

 private:
  int next_;
  Clock::time_point sent_at_;
  bool busy_ = false, resting_ = false;
};

// Three real nodes on one PostgreSQL, behind one address.
class Nodes : public testing::Test {
 protected:
  Nodes();

  ServerProcess& add_node();
  // The link, but to that node alone.
  static Link by_way_of(const ServerProcess& node, Link link);
  server::Database database() const {
    return server::Database(server::open_postgres(postgres.url()));
  }
  // The number of its present term, as its log says.
  static std::int64_t term_of(ServerProcess& node);
  std::vector<std::string> cities_of(ServerProcess& node) const;
  // Null if there is none just now.
  ServerProcess* holder_of(const std::string& city);
  // The count of cities of each node, in rising order.
  std::vector<std::int64_t> loads() const;

  // Six running cities with two builders each, until each node has some.
  void start_building();
  bool build_until(const std::function<bool()>& done);
  // Until every builder has had more roads acknowledged, and watches its city.
  void build_on();
  // Stops building. Every road that was acknowledged is there and in the journal, once.
  void check_roads();
  // For the docs. No test asserts on it.
  void report_longest_wait();

  Postgres postgres;
  Balancer balancer;
  std::list<ServerProcess> nodes;
  Link admin;
  std::list<RoadLayer> builders;
};

}  // namespace borough::test
