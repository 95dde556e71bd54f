#include "server/store/leases.hpp"

#include <fmt/format.h>

namespace borough::server {
namespace {

NodeRow node_in(const Row& row) {
  return {row.number(0), row.bytes(1), row.number(2), row.number(3), row.number(4) != 0};
}

// What pg_stat_activity shows while the node is in a transaction.
std::string session_name(NodeId node) { return fmt::format("borough node {}", node); }

}  // namespace

NodeId add_node(Database& database, const std::string& address) {
  return database.number("INSERT INTO nodes (address) VALUES (?) RETURNING id", {address});
}

bool renew_node(Database& database, NodeId node, std::int64_t load, bool leaving) {
  return database.change("UPDATE nodes SET beats = beats + 1, cities = ?, leaving = ? WHERE id = ?",
                         {load, leaving ? 1 : 0, node}) > 0;
}

std::vector<NodeRow> all_nodes(Database& database) {
  std::vector<NodeRow> nodes;
  database.each("SELECT id, address, beats, cities, leaving FROM nodes ORDER BY id", {},
                [&](const Row& row) { nodes.push_back(node_in(row)); });
  return nodes;
}

void end_term(Database& database, NodeId node) {
  database.change(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
      "WHERE application_name = ? AND datname = current_database()",
      {session_name(node)});
  database.change("DELETE FROM nodes WHERE id = ?", {node});
}

bool pass_fence(Database& database, NodeId node) {
  return database.change(
             "SELECT set_config('application_name', ?, true) FROM nodes WHERE id = ? FOR KEY SHARE",
             {session_name(node), node}) > 0;
}

std::optional<NodeRow> holder_of(Database& database, const std::string& city) {
  std::optional<NodeRow> holder;
  database.each(
      "SELECT id, address, beats, cities, leaving FROM leases JOIN nodes ON id = node "
      "WHERE city = ?",
      {city}, [&](const Row& row) { holder = node_in(row); });
  return holder;
}

bool take_lease(Database& database, const std::string& city, NodeId node) {
  if (const auto holder = holder_of(database, city)) return holder->id == node;
  // Two nodes that each waited for the other's city would be deadlocked.
  return database.change(
             "INSERT INTO leases (city, node) "
             "SELECT id, ?2 FROM cities WHERE id = ?1 FOR NO KEY UPDATE SKIP LOCKED "
             "ON CONFLICT (city) DO UPDATE SET node = ?2, presence = NULL "
             "WHERE leases.node IS NULL",
             {city, node}) > 0;
}

bool reserve_city(Database& database, const std::string& city, NodeId node) {
  const auto held_elsewhere = [&] {
    return holder_of(database, city).value_or(NodeRow{node}).id != node;
  };
  // Another node's city is left unlocked, so that its commands never wait for this node.
  return !held_elsewhere() &&
         database.change("SELECT 1 FROM cities WHERE id = ? FOR NO KEY UPDATE SKIP LOCKED",
                         {city}) > 0 &&
         !held_elsewhere();
}

void raise_epoch(Database& database, const std::string& city) {
  database.change("UPDATE cities SET epoch = epoch + 1 WHERE id = ?", {city});
}

void give_up_lease(Database& database, const std::string& city, NodeId node, bool runs_on) {
  database.change(runs_on ? "UPDATE leases SET node = NULL WHERE city = ? AND node = ?"
                          : "DELETE FROM leases WHERE city = ? AND node = ?",
                  {city, node});
}

void offer_city(Database& database, const std::string& city) {
  database.change(
      "INSERT INTO leases (city) SELECT id FROM cities WHERE id = ? ON CONFLICT DO NOTHING",
      {city});
}

void offer_always_on_cities(Database& database) {
  database.change(
      "INSERT INTO leases (city) SELECT id FROM cities WHERE always_on <> 0 AND deleted_at = 0 "
      "AND NOT EXISTS (SELECT 1 FROM leases WHERE city = id) ORDER BY id ON CONFLICT DO NOTHING");
}

std::int64_t count_offered_cities(Database& database) {
  return database.number("SELECT count(*) FROM leases WHERE node IS NULL");
}

std::vector<std::string> some_offered_cities(Database& database, std::int64_t at_most) {
  std::vector<std::string> cities;
  database.each("SELECT city FROM leases WHERE node IS NULL ORDER BY random() LIMIT ?", {at_most},
                [&](const Row& row) { cities.push_back(row.bytes(0)); });
  return cities;
}

void save_presence(Database& database, const std::string& city, NodeId node,
                   const std::string& presence) {
  database.change("UPDATE leases SET presence = ? WHERE city = ? AND node = ?",
                  {Blob{presence}, city, node});
}

std::map<std::string, std::string> presence_elsewhere(Database& database,
                                                      const std::vector<std::string>& cities,
                                                      NodeId node) {
  std::map<std::string, std::string> presence;
  database.each(
      "SELECT city, presence FROM leases WHERE city = ANY (string_to_array(?, ',')) "
      "AND node <> ? AND presence IS NOT NULL",
      {fmt::to_string(fmt::join(cities, ",")), node},
      [&](const Row& row) { presence[row.bytes(0)] = row.bytes(1); });
  return presence;
}

}  // namespace borough::server
