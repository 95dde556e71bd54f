#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/access/members.hpp"
#include "server/access/refusal.hpp"
#include "server/host/audience.hpp"
#include "server/host/journal.hpp"
#include "server/host/room.hpp"
#include "server/store/borders.hpp"
#include "server/store/retention.hpp"
#include "server/store/store.hpp"

namespace borough::server {

struct Past;
struct Present;

// A city in memory, with its journal and its viewers. Use it on its own loop alone.
class LiveCity : public std::enable_shared_from_this<LiveCity> {
 public:
  struct Surroundings {
    wire::Loop& loop;
    Store& store;
    Metrics& metrics;
    // A record was lost, so that the city in memory is ahead of the store for good.
    std::function<void(const LiveCity&)> diverged;
    // Host::wake(), for a neighbour or for the city itself.
    std::function<void(const std::string&)> wake{};
    // The store is given another state, from which the city must be loaded again at once.
    std::function<void(const LiveCity&)> replaced{};
  };

  template <typename Value>
  using Then = std::move_only_function<void(OrError<Value>)>;
  enum class Consent : std::uint8_t { Unasked, Voted };

  LiveCity(RecoveredCity city, const Surroundings& surroundings,
           wire::Clock::time_point standings_changed_at = {});
  LiveCity(const LiveCity&) = delete;
  LiveCity& operator=(const LiveCity&) = delete;
  ~LiveCity();

  const CityFacts& facts() const { return facts_; }
  const Simulation& simulation() const { return *simulation_; }
  std::int64_t epoch() const { return progress_.epoch; }
  bool watched() const { return audience_ != nullptr; }
  // A neighbour has a player in it, or the city is always on and has neighbours to keep up with.
  bool runs_for_neighbours() const {
    return frontier_.neighbour_watched || (frontier_.linked && facts_.always_on);
  }
  std::map<ViewerPtr, Layers> viewers() const;

  void advance(std::int64_t frames);
  // The share is the part of its speed that is left.
  void tell_of_overload(double share);

  // A refusal is answered at once, and a command that applies once it is durable.
  void submit(const Standing& who, const pb::Order& order, Then<pb::Applied> answer,
              Consent consent = Consent::Unasked);
  // These are answered in the same way.
  void govern(const pb::Policy& changes, Then<pb::Policy> answer);
  void post(const Standing& who, const pb::Post& draft, Then<pb::Post> answer);
  void unmark(const Standing& who, std::uint64_t number, Then<pb::Empty> answer);
  void vote(const Standing& who, const pb::Vote& vote, Then<pb::Empty> answer);
  void point(const Standing& who, const pb::Cursor& given);

  void keep_checkpoint(const Standing& who, std::string_view wanted, const Retention& retention,
                       Then<pb::Mark> answer);
  // It ends this object's part: the shard loads the city again. The mark is the way back.
  void roll_back(const Standing& who, const Past& past, Then<pb::Mark> answer);
  // A revert is planned elsewhere from the present, and carried out if it still fits.
  Present present() const;
  bool still_fits(const RevertPlan& plan) const;
  void revert(const Standing& who, const RevertPlan& plan, Then<pb::Applied> answer);

  // Turns out the players that a stored measure concerns, and stores what follows from it.
  void enforce(pb::Moderate::Measure measure, const Moderated& moderated, Then<pb::Empty> answer);
  // A standing that was looked up before this may be out of date.
  wire::Clock::time_point standings_changed_at() const { return standings_changed_at_; }

  OrError<Layers> layers_for(const pb::Subscription& subscription) const;
  void add_viewer(const ViewerPtr& viewer, const Layers& layers);
  void remove_viewer(const ViewerPtr& viewer);
  // These do nothing for one who is not a viewer.
  void change_layers(const ViewerPtr& viewer, const Layers& layers);
  void resync(const ViewerPtr& viewer);

  // Brings a stored entry up to date.
  void describe(pb::CityEntry& entry) const;

  // Reads its links from the store, and then exchanges batches with its neighbours.
  void look_across();
  // Call it every few seconds: it notes the frame reached, or takes a snapshot when one is due.
  void keep_store_close(std::chrono::duration<double> frame_cost);
  // Unless nothing has happened since the last.
  void take_snapshot();

 private:
  struct Deed {
    Record record;
    Effect effect;
  };

  struct Frontier {
    bool linked = false, neighbour_watched = false;
    bool looking = false;
    std::int64_t frames_since_look = 0;
    wire::Clock::time_point next_call{};
  };

  void mind_neighbours(const std::vector<StoredLink>& links);
  void trade(const std::vector<StoredLink>& links);

  OrError<Deed> carry_out(const Standing& who, const pb::Order& order, Consent consent);
  OrError<Deed> reverse(const Standing& who, const pb::Order& order);
  OrError<void> check_price(const Standing& who, const pb::Order& order, const BuildCommand& build,
                            Consent consent);
  void name_rival(const Standing& who, const BuildCommand& build, Refusal& refusal) const;
  OrError<void> check_funds(Money cost) const;
  void commit(const Standing& who, Deed deed, Then<pb::Applied> answer);
  void show_command();

  void see_off(const Standing& who);
  std::vector<Notice> take_and_mark_notices();

  void unseat(const std::function<bool(const Standing&)>& is_affected, const pb::Error& cause);
  void keep(const pb::Post& post, Then<pb::Post> answer);
  void keep_votes();
  void keep_votes(Then<pb::Empty> answer);
  void announce(const std::string& text);
  void introduce(const ViewerPtr& viewer, bool is_new);
  void share_news();

  template <typename Value>
  void store_then(std::move_only_function<void(Database&)> write, Value value, Then<Value> answer) {
    journal(std::move(write), [value = std::move(value), answer = std::move(answer)](
                                  const std::expected<void, std::string>& written) mutable {
      answer(written ? OrError<Value>(value) : store_failed(written.error()));
    });
  }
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
  Builds builds_;
  Council council_;
  Room room_;
  Frontier frontier_;
  wire::Clock::time_point standings_changed_at_;
  int pending_writes_ = 0;

  Progress progress_;
  std::optional<Progress> snapshot_progress_;
  std::int64_t stored_frame_;
  wire::Clock::duration snapshot_cost_{};
  bool snapshot_pending_ = false;

  std::unique_ptr<Audience> audience_;
  std::vector<Notice> recent_notices_;  // While there is no audience to keep them.
  std::int64_t frames_since_broadcast_ = 0, frames_since_overlays_ = 0;
  bool view_stale_ = false, overlays_stale_ = false;
};

}  // namespace borough::server
