#pragma once

#include <cstdint>
#include <deque>
#include <expected>
#include <memory>
#include <optional>
#include <string>

#include "core/city/simulation.hpp"
#include "proto/session.pb.h"
#include "server/host/builds.hpp"

// Between a simulation and what the store holds of it.
namespace borough::server {

struct RevertPlan;

// `was` is the figure that a setting replaced.
std::string entry_for(const Command& command, const Effect& effect, std::int64_t era = 0,
                      std::optional<std::int64_t> was = {});
std::string entry_for(const Reversal& reversal);
std::string entry_for(const RevertPlan& plan, std::int64_t era);
std::string entry_for_rollback(std::int64_t to_moment);
std::string entry_for_attendance(bool attended);

// Its state is not yet compressed.
Snapshot snapshot_of(const Simulation& city, const Progress& progress);
std::int64_t figure_of(const Simulation& city, std::string_view name);

// The latest commands, so that one which is sent again gets the same answer and applies once.
class Receipts {
 public:
  pb::Applied add(const Record& record, const Effect& effect);
  std::optional<pb::Applied> find(PlayerId player, std::uint64_t once) const;

 private:
  struct Receipt {
    PlayerId player = kNoPlayer;
    std::uint64_t once = 0;
    std::int64_t record = 0;
    Money cost = 0;
    std::size_t tiles_changed = 0;

    pb::Applied answer() const;
  };
  std::deque<Receipt> receipts_;
};

struct RecoveredCity {
  CityFacts facts{};
  std::unique_ptr<Simulation> simulation{};
  Progress progress{};
  Receipts receipts{};
  Builds builds{};
  Society society{};
  bool from_snapshot_alone = false;  // Nothing had to be replayed or mended.
};

// From the newest sound snapshot and the journal. An error names the cause.
std::expected<RecoveredCity, std::string> recover(const StoredCity& stored);

}  // namespace borough::server
