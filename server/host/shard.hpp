#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/host/lease.hpp"
#include "server/host/live_city.hpp"
#include "server/host/schedule.hpp"

namespace borough::server {

// The cities of one loop: it wakes them, runs them and puts them to sleep. Call it from any thread.
// Visits run on the city's loop, between two frames, in the order in which they were asked for.
//
// A city that would make the others late is moved to an annex: a shard on a loop that has no
// connections and a low priority. Its own shard passes every later call on.
class Shard {
 public:
  using Visit = std::move_only_function<void(OrError<LiveCity*>)>;

  Shard(wire::Loop& loop, Store& store, Metrics& metrics, std::vector<Shard*> annexes,
        std::function<void(const std::string&)> wake);

  // Not always that of a city visited through it.
  wire::Loop& loop() const { return surroundings_.loop; }
  // For work too long to do between frames.
  wire::Loop& worker() { return worker_; }

  // Wakes the city if it sleeps.
  void visit(const std::string& id, Visit visit);
  // The visit gets null if the city sleeps.
  void peek(const std::string& id, std::move_only_function<void(const LiveCity*)> visit);
  // Deletes the city, and turns its viewers out.
  void remove(const std::string& id, std::move_only_function<void(OrError<void>)> then);

  // With several nodes. The first saves the city, gives up its lease, and has its viewers join
  // again.
  // The second drops every city unsaved, and waits.
  void hand_over(const std::string& id, wire::Task then);
  void abandon();

  // Queues a snapshot of every city, and drops all later visits. It waits.
  void stop();

 private:
  struct Berth {
    std::shared_ptr<LiveCity> city;  // Null while it loads.
    std::unique_ptr<Lease> lease;    // Null on a single server.
    std::vector<Visit> waiting;
    std::int64_t least_epoch = 0;
    wire::Clock::time_point last_used, standings_changed_at;
    std::optional<wire::Timer> reloading;
    std::optional<int> told_of_overload;  // The latest that its viewers know of.
  };
  using BerthPtr = std::shared_ptr<Berth>;
  struct TendingRound {
    wire::Clock::time_point began = wire::Clock::now();
    std::string next_city{};
    int slowed = 0;
  };

  void load(const std::string& id, const BerthPtr& berth);
  void finish_loading(const std::string& id, const BerthPtr& berth, OrError<RecoveredCity> loaded);
  void reload(const LiveCity& city);
  void load_again(const LiveCity& city);
  void unload_for_now(Berth& berth);
  Shard* annex_of(const std::string& id) const;
  void move_to_annex(const std::string& id, std::optional<RecoveredCity> loaded);
  void adopt(const std::string& id, const BerthPtr& berth, std::optional<RecoveredCity> loaded);
  void run_visit(Berth& berth, Visit& visit);
  void unload(Berth& berth);
  void save_and_unload(Berth& berth);
  void close(const std::string& id, const pb::Error& cause);

  void arm_frame_timer();
  void run_frames();
  void start_tending();
  void tend(TendingRound round);
  void tend_city(Berth& berth, TendingRound& round);
  void report_load(int slowed);

  LiveCity::Surroundings surroundings_;
  std::map<std::string, BerthPtr> berths_;
  Schedule<LiveCity> schedule_;
  wire::Timer frame_timer_, tending_timer_;
  std::optional<wire::Clock::time_point> armed_for_;
  std::vector<Shard*> annexes_;
  std::map<std::string, Shard*> moved_;
  std::atomic<int> adopted_ = 0;  // Less those that had gone to sleep when it last looked.
  int slowed_ = 0;
  int overloads_ = 0;  // That have ended.
  bool stopped_ = false;
  wire::Loop worker_;
};

}  // namespace borough::server
