#pragma once

#include <functional>
#include <string>

#include "server/host/live_city.hpp"

// With several nodes, a city is in memory only on the one that holds its lease.
namespace borough::server {

// It fails a visit, or ends a stream, which a client then joins again.
pb::Error city_moved();
bool has_moved(const pb::Error& error);

// Reads a city in order to run it. With several nodes it takes the lease, or finds the city moved.
void fetch_city(Store& store, wire::Loop& loop, const std::string& id,
                std::move_only_function<void(OrError<StoredCity>)> then);

// Brings up to date the entries of cities that run on other nodes.
void describe_from_afar(Database& database, NodeId node, pb::Lobby& lobby);

// A lease that fetch_city took. It is given up after every write queued before its destruction.
class Lease {
 public:
  Lease(Store& store, wire::Loop& loop, std::string city);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  // Another node will then wake the city unasked.
  void offer_afterwards() { runs_on_ = true; }
  // Call it every few seconds. It tells other nodes who is here at once, and figures now and then.
  void publish(const LiveCity& city);

 private:
  Store& store_;
  wire::Loop& loop_;
  std::string city_;
  NodeId node_;
  bool runs_on_ = false;
  std::string told_, told_of_company_;
  wire::Clock::time_point told_at_;
};

}  // namespace borough::server
