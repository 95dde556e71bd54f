#include "server/host/history/archivist.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>

#include "core/rule_sets/rule_sets.hpp"
#include "server/host/history/annals.hpp"
#include "server/host/history/scan.hpp"
#include "server/store/leases.hpp"
#include "server/store/thinning.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::chrono::seconds kTimeBetweenSweeps{10};
constexpr int kCitiesPerSweep = 200;

}  // namespace

void Archivist::keep(const Retention& retention) {
  retention_ = retention;
  changing_.thread_.post([this] { sweep(); });
}

void Archivist::stop() {
  changing_.thread_.stop();
  looking_.thread_.stop();
}

void Archivist::sweep() {
  try {
    thin_and_purge();
  } catch (const std::exception& error) {
    log_warning(fmt::format("the history cannot be thinned: {}", error.what()));
  }
  looking_.thread_.post([this] { looking_.time_machine_.forget_unused(); });
  sweep_timer_.after(kTimeBetweenSweeps, [this] { sweep(); });
}

void Archivist::thin_and_purge() {
  // One city to a commit, so that commands get their turn.
  const auto write = [this](const std::string& id, const auto& work) {
    store_.write(
        changing_.thread_,
        [id, work, tenure = store_.tenure()](Database& db) {
          if (tenure == nullptr || reserve_city(db, id, tenure->node())) work(db);
        },
        [](const auto& /*done_or_logged*/) {});
    store_.wait();
  };
  const std::int64_t expired = std::time(nullptr) - retention_.deleted_days * kSecondsPerDay;
  for (const std::string& id :
       fetch(store_, [&](Database& db) { return cities_deleted_by(db, expired, kCitiesPerSweep); }))
    write(id, [id](Database& db) { purge_city(db, id); });

  const std::int64_t share = fetch(store_, [this](Database& db) {
    return fair_share(db, retention_.server_megabytes * kBytesPerMegabyte);
  });
  for (const RuleSet* known : rule_sets()) {
    const std::string& rules = known->description().name;
    const std::int64_t budget = std::min(share, history_budget(retention_, rules));
    for (const std::string& id : fetch(
             store_, [&](Database& db) { return cities_over(db, rules, budget, kCitiesPerSweep); }))
      write(id, [id, budget](Database& db) {
        thin_history(db, id, budget, limits::kRememberedCommands);
      });
  }
}

}  // namespace borough::server
