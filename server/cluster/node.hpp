#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/cluster/peers.hpp"
#include "server/cluster/roster.hpp"

namespace borough::server {

// This server as one of several on PostgreSQL. It keeps its term, ends those of dead nodes, and
// takes up or hands over cities until it has its share. The nodes agree through the database alone.
class Node {
 public:
  struct Options {
    std::string database;
    Address listen;
    std::vector<wire::Loop*> loops;
    Peers::OnCall on_call;
    std::function<void()> on_lapse;  // On any thread, before the cities are dropped.
  };

  // Begins its first term, or throws an error that names the cause.
  Node(const Options& options, Store& store, Host& host);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  Tenure& tenure() { return *store_.tenure(); }
  Roster& roster() { return roster_; }
  Peers& peers() { return peers_; }

  // These wait. The first hands its cities to the others, a few at a time, so that each stands
  // still only for its own move. The second ends the term, once the host has stopped.
  void drain();
  void resign();

 private:
  void tick();
  void beat(bool afresh);
  Database& own_database();
  void begin_term();
  void renew_term(Database& database);
  void share_cities(Database& database);
  void take_up(const std::vector<std::string>& cities);
  void hand_over(std::int64_t count);

  std::string url_;
  std::function<void()> on_lapse_;
  Store& store_;
  Host& host_;
  Roster roster_;
  Peers peers_;
  std::atomic<int> moving_ = 0;
  std::atomic<bool> cleared_ =
      false;  // Nothing of a lapsed term is left, and no new one has begun.
  std::atomic<bool> beating_ = false;

  // A connection of its own keeps the term alive however long the store's queue is.
  std::optional<Database> database_;
  NodeId term_ = kNoNode;
  int beats_with_surplus_ = 0, beats_leaving_ = 0;
  std::string last_failure_;
  wire::Loop heart_;  // It has the members above it, and may wait for the database.

  wire::Loop watch_;  // It never does, and so sees a term lapse on time.
  wire::Timer timer_{watch_};
};

}  // namespace borough::server
