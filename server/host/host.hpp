#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/access/players.hpp"
#include "server/host/history/archivist.hpp"
#include "server/host/shard.hpp"

namespace borough::server {

// All the cities, shared out among the loops. Call it from any thread; answers come on any.
class Host {
 public:
  Host(const std::vector<wire::Loop*>& loops, Store& store, Metrics& metrics);

  Shard& shard_of(const std::string& city);
  Archivist& archivist() { return archivist_; }

  // These two wait.
  void wake_always_on_cities();
  void stop();

  // With several nodes. The first wakes the city here unless another node has it, and answers on
  // the loop. The second drops every city unsaved, and waits.
  void take_up(const std::string& city, wire::Loop& loop,
               std::move_only_function<void(bool here)> then);
  void abandon();

  void create(const Player& founder, const FoundingRules& rules, pb::Create request,
              std::move_only_function<void(OrError<pb::Created>)> answer);
  // Cities that are awake are shown as they are now. It wakes none.
  void list(const Player& player, const pb::List& query,
            std::move_only_function<void(OrError<pb::Lobby>)> answer);
  // The same for any entries, except those that the player has no role in.
  void bring_up_to_date(pb::Lobby stored, std::move_only_function<void(OrError<pb::Lobby>)> answer);

  // Loads the city if it sleeps, and has it look at its links. It is safe to repeat or to lose.
  void wake(const std::string& city);

 private:
  void describe_cities_here(pb::Lobby stored,
                            std::move_only_function<void(OrError<pb::Lobby>)> answer);

  Store& store_;
  std::vector<wire::Loop> annex_loops_;
  std::vector<std::unique_ptr<Shard>> shards_;  // One for each loop, and then the annexes.
  Archivist archivist_{store_};
  std::mutex stopping_;
  bool stopped_ = false;
};

}  // namespace borough::server
