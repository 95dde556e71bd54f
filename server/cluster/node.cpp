#include "server/cluster/node.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

// Loading more in one commit would hold up the commands of the cities that are here.
constexpr std::int64_t kTakenAtOnce = 64;
constexpr std::int64_t kHandedOverAtOnce = 2 * kTakenAtOnce;
// Long enough for every node to have seen the last moves, or that this one is stopping.
constexpr int kBeatsBeforeBalancing = 4, kBeatsBeforeDraining = 2;
constexpr std::chrono::seconds kTimeToDrain{45};

}  // namespace

Node::Node(const Options& options, Store& store, Host& host)
    : url_(options.database),
      on_lapse_(options.on_lapse),
      store_(store),
      host_(host),
      peers_(options.listen, options.loops, store, host, options.on_call) {
  begin_term();
  renew_term(own_database());
  watch_.post([this] { tick(); });
}

Node::~Node() {
  watch_.stop();
  heart_.stop();
}

void Node::drain() {
  tenure().leave();
  const auto deadline = wire::Clock::now() + kTimeToDrain;
  // Until its next beat it counts itself as a taker.
  while ((tenure().load() > 0 || moving_ > 0) && roster_.count_takers() > 0 &&
         tenure().node() != kNoNode && wire::Clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  peers_.stop();
}

void Node::resign() {
  watch_.stop();
  heart_.stop();
  tenure().lapse();
  try {
    end_term(own_database(), term_);
    offer_always_on_cities(own_database());
  } catch (const std::runtime_error& error) {
    log_warning(fmt::format("the other nodes will have to find this one gone: {}", error.what()));
  }
}

void Node::tick() {
  timer_.after(kBeat, [this] { tick(); });
  if (!cleared_ && tenure().node() == kNoNode) {
    log_warning("this node has lost touch with the database, and drops its cities and players");
    on_lapse_();
    host_.abandon();
    cleared_ = true;
  }
  if (beating_.exchange(true)) return;
  heart_.post([this, afresh = cleared_.load()] {
    beat(afresh);
    beating_ = false;
  });
}

void Node::beat(bool afresh) try {
  if (afresh) begin_term();
  if (tenure().node() == kNoNode) return;
  Database& database = own_database();
  renew_term(database);
  if (moving_ == 0) share_cities(database);
  last_failure_.clear();
} catch (const std::runtime_error& error) {
  database_.reset();
  if (std::exchange(last_failure_, error.what()) != error.what())
    log_warning("the node's beat failed: " + last_failure_);
}

// Nothing written here promises anything, so a slow disk need not cost the node its term.
Database& Node::own_database() {
  if (database_) return *database_;
  Database& database = database_.emplace(open_postgres(url_));
  database.script(
      "SET synchronous_commit = off; SET lock_timeout = '1s'; "
      "SET default_transaction_isolation = 'read committed'");
  return database;
}

void Node::begin_term() {
  const std::string address = to_string(peers_.address());
  if (term_ != kNoNode) end_term(own_database(), term_);
  // Through the store: after every job of the last term has failed, and durably.
  store_.wait([&](Database& db) {
    offer_always_on_cities(db);
    const auto asked = wire::Clock::now();
    term_ = add_node(db, address);
    tenure().begin(term_, asked + kTermAfterBeat);
  });
  cleared_ = false;
  log_info(fmt::format("this is node {}, which the others reach at {}", term_, address));
}

void Node::renew_term(Database& database) {
  const auto asked = wire::Clock::now();
  if (!renew_node(database, term_, tenure().load(), tenure().leaving())) {
    tenure().lapse();
    return;
  }
  tenure().renew(term_, asked + kTermAfterBeat);
  const std::vector<NodeRow> rows = all_nodes(database);
  for (const NodeId dead : roster_.update(rows, asked, wire::Clock::now())) {
    end_term(database, dead);
    log_warning(fmt::format("node {} has gone silent, and its cities are taken over", dead));
  }
}

void Node::share_cities(Database& database) {
  const std::int64_t offered = count_offered_cities(database);
  if (const auto room = roster_.room_in(term_, offered); room > 0) {
    take_up(some_offered_cities(database, std::min(room, kTakenAtOnce)));
    return;
  }
  if (tenure().leaving()) {
    // No faster than the others take them up.
    if (++beats_leaving_ > kBeatsBeforeDraining) hand_over(kHandedOverAtOnce - offered);
    return;
  }
  const std::int64_t surplus = offered == 0 ? roster_.surplus_in(term_) : 0;
  beats_with_surplus_ = surplus > 0 ? beats_with_surplus_ + 1 : 0;
  if (beats_with_surplus_ < kBeatsBeforeBalancing) return;
  beats_with_surplus_ = 0;
  hand_over(surplus);
}

void Node::take_up(const std::vector<std::string>& cities) {
  const bool more_wait = std::ssize(cities) == kTakenAtOnce;
  for (const std::string& city : cities) {
    ++moving_;
    host_.take_up(city, heart_, [this, more_wait](bool /*here_or_elsewhere*/) {
      if (--moving_ == 0 && more_wait) watch_.post([this] { tick(); });
    });
  }
}

void Node::hand_over(std::int64_t count) {
  for (const auto& city :
       tenure().some_cities(std::clamp<std::int64_t>(count, 0, kHandedOverAtOnce))) {
    ++moving_;
    host_.shard_of(city).hand_over(city, [this] { --moving_; });
  }
}

}  // namespace borough::server
