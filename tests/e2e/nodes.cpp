#include "tests/e2e/nodes.hpp"

#include <algorithm>
#include <iostream>

#include "core/world/catalogue.hpp"

namespace borough::test {
namespace {

constexpr int kSide = 128, kTilesEach = kSide * kSide / 2;

bool shows_road(const client::Replica& city, TilePos pos) {
  return traits(city.tiles.at(pos).id).kind == TileKind::Road;
}

}  // namespace

RoadLayer::RoadLayer(const Link& link, int half)
    : player(link), city(link.city), next_(half * kTilesEach) {
  player.join(city);
}

void RoadLayer::work() {
  player.session.poll();
  if (busy_ || resting_ || Clock::now() - sent_at_ < std::chrono::milliseconds(40)) return;
  busy_ = true;
  sent_at_ = Clock::now();
  const TilePos pos{next_ / kSide, next_ % kSide};
  ++next_;
  player.session.command(city, road_at(pos), [this, pos](const auto& reply) {
    busy_ = false;
    longest_wait = std::max(longest_wait, Clock::now() - sent_at_);
    if (reply)
      laid.push_back(pos);
    else
      refusals.push_back(reply.error().message);
  });
}

Nodes::Nodes() {
  for (int count = 0; count < 3; ++count) add_node();
  admin = {.address = balancer.address(), .key = nodes.front().link().key};
}

ServerProcess& Nodes::add_node() {
  ServerProcess& node = nodes.emplace_back(std::vector<std::string>{"--database", postgres.url()});
  balancer.add(node.link().address.port);
  return node;
}

Link Nodes::by_way_of(const ServerProcess& node, Link link) {
  link.address = node.link().address;
  return link;
}

std::int64_t Nodes::term_of(ServerProcess& node) {
  const std::string log = node.process().errors();
  const std::string words = "this is node ";
  return std::stoll(log.substr(log.rfind(words) + words.size()));
}

std::vector<std::string> Nodes::cities_of(ServerProcess& node) const {
  std::vector<std::string> cities;
  database().each("SELECT city FROM leases WHERE node = ?", {term_of(node)},
                  [&](const server::Row& row) { cities.push_back(row.bytes(0)); });
  return cities;
}

ServerProcess* Nodes::holder_of(const std::string& city) {
  const auto term = database().number("SELECT node FROM leases WHERE city = ?", {city});
  const auto found = std::ranges::find(nodes, term, term_of);
  return found == nodes.end() ? nullptr : &*found;
}

std::vector<std::int64_t> Nodes::loads() const {
  std::vector<std::int64_t> counts;
  database().each(
      "SELECT count(city) FROM nodes LEFT JOIN leases ON node = id GROUP BY id ORDER BY 1", {},
      [&](const server::Row& row) { counts.push_back(row.number(0)); });
  return counts;
}

void Nodes::start_building() {
  Player founder(admin);
  for (int count = 0; count < 6; ++count) {
    const client::NewCity wanted{.name = "Town " + std::to_string(count),
                                 .size = Size{kSide, kSide},
                                 .flat = true,
                                 .funds = Player::kFunds,
                                 .settings = {{"speed", 1}, {"disasters", 0}}};
    Link link = founder.invite(founder.ask(&client::Session::create, wanted).city.id,
                               client::Role::Builder);
    link.address = balancer.address();
    for (const int half : {0, 1}) builders.emplace_back(link, half);
  }
  do {
    build_on();
  } while (!HasFailure() && loads().front() == 0);
  for (RoadLayer& builder : builders) builder.longest_wait = {};
}

bool Nodes::build_until(const std::function<bool()>& done) {
  return eventually([&] {
    for (RoadLayer& builder : builders) builder.work();
    return done();
  });
}

void Nodes::build_on() {
  std::map<const RoadLayer*, std::size_t> before;
  for (const RoadLayer& builder : builders) before[&builder] = builder.laid.size();
  EXPECT_TRUE(build_until([&] {
    return std::ranges::all_of(builders, [&](const RoadLayer& builder) {
      const client::Replica* city = builder.player.session.city();
      return builder.laid.size() >= before[&builder] + 5 && city != nullptr &&
             shows_road(*city, builder.laid.back());
    });
  })) << "not every builder came back";
}

void Nodes::check_roads() {
  for (RoadLayer& builder : builders) builder.rest();
  ASSERT_TRUE(build_until([&] { return std::ranges::none_of(builders, &RoadLayer::busy); }));
  Player witness(admin);
  server::Database stored = database();
  for (const RoadLayer& builder : builders) {
    EXPECT_THAT(builder.refusals, testing::IsEmpty());
    const client::Replica& city = witness.join(builder.city, {.spectate = true});
    EXPECT_TRUE(
        std::ranges::all_of(builder.laid, [&](TilePos at) { return shows_road(city, at); }));
    const auto player = static_cast<std::int64_t>(builder.player.session.server().player);
    EXPECT_EQ(stored.number("SELECT count(*) FROM journal WHERE player = ?", {player}),
              std::ssize(builder.laid));
  }
  EXPECT_EQ(stored.number("SELECT count(*) FROM journal AS earlier JOIN journal AS later "
                          "ON later.city = earlier.city AND later.record = earlier.record + 1 "
                          "WHERE later.epoch < earlier.epoch"),
            0)
      << "an earlier owner wrote after a later one";
  for (ServerProcess& node : nodes)
    EXPECT_THAT(node.process().errors() + node.process().output(),
                testing::Not(testing::HasSubstr("n0t")))
        << "the database's password is in the log";
}

void Nodes::report_longest_wait() {
  const auto longest = std::ranges::max_element(builders, {}, &RoadLayer::longest_wait);
  std::cout << "the longest wait for a command was "
            << longest->longest_wait / std::chrono::milliseconds(1) << " ms\n";
  for (RoadLayer& builder : builders) builder.longest_wait = {};
}

}  // namespace borough::test
