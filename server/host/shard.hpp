#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/host/live_city.hpp"
#include "server/host/schedule.hpp"

namespace borough::server {

// The cities of one loop: it wakes them, runs them and puts them to sleep. Call it from any thread.
// Visits run on its loop, between two frames, in the order in which they were asked for.
class Shard {
 public:
  using Visit = std::move_only_function<void(OrError<LiveCity*>)>;

  Shard(wire::Loop& loop, Store& store, Metrics& metrics);

  wire::Loop& loop() const { return surroundings_.loop; }
  // For work too long to do between frames.
  wire::Loop& worker() { return worker_; }

  // Wakes the city if it sleeps.
  void visit(const std::string& id, Visit visit);
  // The visit gets null if the city sleeps.
  void peek(const std::string& id, std::move_only_function<void(const LiveCity*)> visit);
  // Deletes the city for good, and turns its viewers out.
  void remove(const std::string& id, std::move_only_function<void(OrError<void>)> then);

  // Queues a snapshot of every city, and drops all later visits. It waits.
  void stop();

 private:
  struct Berth {
    std::shared_ptr<LiveCity> city;  // Null while it loads.
    std::vector<Visit> waiting;
    std::int64_t least_epoch = 0;
    wire::Clock::time_point last_used;
    std::optional<wire::Timer> reloading;
  };
  using BerthPtr = std::shared_ptr<Berth>;

  void load(const std::string& id, const BerthPtr& berth);
  void finish_loading(const std::string& id, const BerthPtr& berth, OrError<RecoveredCity> loaded);
  void reload(const LiveCity& city);
  void run_visit(Berth& berth, Visit& visit);
  void unload(Berth& berth);
  void close(const std::string& id, const pb::Error& cause);

  void arm_frame_timer();
  void run_frames(wire::Clock::time_point due);
  void tend();

  LiveCity::Surroundings surroundings_;
  std::map<std::string, BerthPtr> berths_;
  Schedule<LiveCity> schedule_;
  wire::Timer frame_timer_, tending_timer_;
  std::optional<wire::Clock::time_point> armed_for_;
  wire::Clock::duration lost_{};
  bool stopped_ = false;
  wire::Loop worker_;
};

}  // namespace borough::server
