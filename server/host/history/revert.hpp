#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "server/access/refusal.hpp"
#include "server/store/store.hpp"

// Taking back one player's changes, while everyone else's later work stays.
namespace borough::server {

// What a worker needs of the live city.
struct Present {
  Present(const Simulation& city, std::int64_t its_epoch, std::int64_t its_record);

  const RulesDescription& rules;
  TileMap tiles;
  std::optional<Grid<std::uint8_t>> streets;
  std::vector<std::int64_t> figures;
  std::int64_t epoch, record;
};

struct RevertPlan {
  std::int64_t epoch = 0, record = 0;                          // Of the city for which it was made.
  std::int64_t player = 0, first_record = 0, last_record = 0;  // What it takes back.
  std::string player_name{};
  Effect effect{};
  std::vector<SetCommand> settings{};
  pb::Reverted report{};
};

// It waits for the store.
OrError<RevertPlan> plan_revert(Store& store, const std::string& city, const Present& present,
                                const pb::Span& span);

}  // namespace borough::server
