#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/tenure.hpp"

// Which nodes there are, and which of them runs each city that is awake. A node's term lasts as
// long as its row, and a lease no longer than its node's term. This is for PostgreSQL alone.
namespace borough::server {

struct NodeRow {
  NodeId id = kNoNode;
  std::string address{};  // Where other nodes reach it.
  std::int64_t beats = 0, load = 0;
  bool leaving = false;
};

NodeId add_node(Database& database, const std::string& address);
// False if the term has been ended.
bool renew_node(Database& database, NodeId node, std::int64_t load, bool leaving);
std::vector<NodeRow> all_nodes(Database& database);
// Frees its leases, and cuts short any transaction that it has left open.
void end_term(Database& database, NodeId node);
// Begins each transaction of a node. If it returns true, the term cannot end before the
// transaction.
bool pass_fence(Database& database, NodeId node);

std::optional<NodeRow> holder_of(Database& database, const std::string& city);
// False if another node has it, or is just taking it. It never waits for one.
bool take_lease(Database& database, const std::string& city, NodeId node);
// For work on a city that need not be awake. If true, no other node has it or can take it during
// this transaction.
bool reserve_city(Database& database, const std::string& city, NodeId node);
// So that the journal refuses whatever an earlier holder may still send.
void raise_epoch(Database& database, const std::string& city);
// A city that is to run on is left for any node to take up.
void give_up_lease(Database& database, const std::string& city, NodeId node, bool runs_on);

void offer_city(Database& database, const std::string& city);
void offer_always_on_cities(Database& database);
std::int64_t count_offered_cities(Database& database);
// At random, so that nodes seldom reach for the same.
std::vector<std::string> some_offered_cities(Database& database, std::int64_t at_most);

// What a node tells the others' lobbies of a city, which is a part of a pb::CityEntry.
void save_presence(Database& database, const std::string& city, NodeId node,
                   const std::string& presence);
std::map<std::string, std::string> presence_elsewhere(Database& database,
                                                      const std::vector<std::string>& cities,
                                                      NodeId node);

}  // namespace borough::server
