#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/access/refusal.hpp"
#include "server/host/audience.hpp"
#include "server/host/journal.hpp"
#include "server/store/store.hpp"

namespace borough::server {

// A city in memory, with its journal and its viewers. Use it on its own loop alone.
class LiveCity : public std::enable_shared_from_this<LiveCity> {
 public:
  struct Surroundings {
    wire::Loop& loop;
    Store& store;
    Metrics& metrics;
    // A record was lost, so that the city in memory is ahead of the store for good.
    std::function<void(const LiveCity&)> diverged;
  };

  LiveCity(RecoveredCity city, const Surroundings& surroundings);
  LiveCity(const LiveCity&) = delete;
  LiveCity& operator=(const LiveCity&) = delete;
  ~LiveCity();

  const CityFacts& facts() const { return facts_; }
  const Simulation& simulation() const { return *simulation_; }
  std::int64_t epoch() const { return progress_.epoch; }
  bool watched() const { return audience_ != nullptr; }
  std::map<ViewerPtr, Layers> viewers() const;

  void advance(std::int64_t frames);

  // A refusal is answered at once, and a command that applies once it is durable.
  void submit(PlayerId player, const pb::Order& order,
              std::move_only_function<void(OrError<pb::Applied>)> answer);

  OrError<Layers> layers_for(const pb::Subscription& subscription) const;
  void add_viewer(const ViewerPtr& viewer, const Layers& layers);
  void remove_viewer(const ViewerPtr& viewer);
  // These do nothing for one who is not a viewer.
  void change_layers(const ViewerPtr& viewer, const Layers& layers);
  void resync(const ViewerPtr& viewer);

  // Brings a stored entry up to date.
  void describe(pb::CityEntry& entry) const;

  // Call it every few seconds: it notes the frame reached, or takes a snapshot when one is due.
  void keep_store_close();
  // Unless nothing has happened since the last.
  void take_snapshot();

 private:
  const Progress& progress();
  Record next_record(PlayerId player, std::uint64_t once, std::string entry);
  void journal(std::move_only_function<void(Database&)> write,
               std::move_only_function<void(const std::expected<void, std::string>&)> then);
  void update_attendance();
  bool crowded() const;
  void broadcast(bool in_full);

  CityFacts facts_;
  std::unique_ptr<Simulation> simulation_;
  const Surroundings& surroundings_;
  Receipts receipts_;
  int pending_writes_ = 0;

  Progress progress_;
  std::optional<Progress> snapshot_progress_;
  std::int64_t stored_frame_;

  std::unique_ptr<Audience> audience_;
  std::vector<Notice> recent_notices_;  // While there is no audience to keep them.
  std::int64_t frames_since_broadcast_ = 0, frames_since_overlays_ = 0;
  bool view_stale_ = false, overlays_stale_ = false;
};

}  // namespace borough::server
