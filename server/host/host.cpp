#include "server/host/host.hpp"

#include <atomic>

#include <fmt/format.h>

#include "core/rule_sets/portable.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/convert.hpp"
#include "proto/link/secrets.hpp"
#include "server/access/directory.hpp"
#include "server/access/members.hpp"
#include "server/access/names.hpp"
#include "server/store/leases.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr std::size_t kCityIdBytes = 6;
// More than there are cores, so that the system shares time fairly among the heaviest cities.
constexpr std::size_t kAnnexesPerLoop = 2;

CityOptions options_in(pb::Create& request) {
  CityOptions options{.seed = request.has_seed() ? request.seed() : random_number(),
                      .flat = request.flat(),
                      .start = request.start()};
  if (request.has_size()) options.size = codec::from_pb(request.size());
  if (request.has_file()) options.file = std::move(*request.mutable_file());
  if (request.has_level()) options.level = codec::clamped(request.level());
  if (request.has_funds()) options.funds = request.funds();
  for (const auto& setting : request.settings())
    options.settings.push_back(codec::from_pb(setting));
  return options;
}

struct Founding {
  pb::Created created;
  Snapshot snapshot;
};

OrError<Founding> found(const std::string& id, pb::Create& request) {
  const RuleSet* rules = find_rule_set(request.rules());
  if (rules == nullptr && !request.rules().empty()) {
    std::vector<std::string> names;
    for (const RuleSet* known : rule_sets()) names.push_back(known->description().name);
    return refuse(pb::Error::UNKNOWN_NAME,
                  fmt::format("there are no \"{:.60}\" rules here, only {}", request.rules(),
                              fmt::join(names, ", ")));
  }
  const auto opened = found_or_open(rules, options_in(request));
  if (!opened) return refuse(pb::Error::INVALID, opened.error());
  const auto name = clean_name(request.name().empty() ? opened->name : request.name());
  if (!name) return std::unexpected(name.error());

  const auto& [simulation, repairs] = opened->founded;
  const Simulation& city = *simulation;
  Founding founding{{}, snapshot_of(city, {.frame = city.frame()})};
  founding.created.mutable_repairs()->Assign(repairs.begin(), repairs.end());
  pb::CityEntry& entry = *founding.created.mutable_city();
  entry.set_id(id);
  entry.set_name(*name);
  entry.set_rules(city.rules().name);
  *entry.mutable_size() = codec::to_pb(city.tiles().size());
  entry.set_population(founding.snapshot.population);
  entry.set_month(founding.snapshot.month);
  entry.set_role(pb::OWNER);
  entry.set_always_on(request.always_on());
  entry.set_running(request.always_on() && !city.paused());
  return founding;
}

OrError<pb::Created> record_founding(Database& database, const Player& founder,
                                     const FoundingRules& rules, const Founding& founding) {
  if (const auto room = check_room_for_city(database, founder, rules); !room)
    return std::unexpected(room.error());
  const pb::CityEntry& entry = founding.created.city();
  insert_city(database, {entry.id(), entry.rules(), entry.always_on()}, entry.name(),
              codec::from_pb(entry.size()), founder.id, founding.snapshot);
  if (!founder.administrator) add_owner(database, entry.id(), founder.id);
  if (entry.always_on() && database.connection().shared()) offer_city(database, entry.id());
  return founding.created;
}

// A page of the lobby, whose entries each city's own loop brings up to date.
struct Gathering {
  pb::Lobby lobby;
  std::move_only_function<void(OrError<pb::Lobby>)> answer;
  std::atomic<int> awaited;

  void count_one() {
    if (--awaited == 0) answer(std::move(lobby));
  }
};

}  // namespace

Host::Host(const std::vector<wire::Loop*>& loops, Store& store, Metrics& metrics)
    : store_(store), annex_loops_(kAnnexesPerLoop * loops.size()) {
  const auto waking = [this](const std::string& city) { wake(city); };
  std::vector<Shard*> annexes;
  for (wire::Loop& loop : annex_loops_) {
    loop.lower_priority();
    shards_.push_back(std::make_unique<Shard>(loop, store, metrics, std::vector<Shard*>{}, waking));
    annexes.push_back(shards_.back().get());
  }
  for (wire::Loop* loop : loops)
    shards_.insert(shards_.begin(),
                   std::make_unique<Shard>(*loop, store, metrics, annexes, waking));
}

Shard& Host::shard_of(const std::string& city) {
  return *shards_[std::hash<std::string>{}(city) % (shards_.size() - annex_loops_.size())];
}

void Host::wake_always_on_cities() {
  store_.wait([this](Database& db) {
    for (const std::string& id : always_on_cities(db)) wake(id);
  });
}

void Host::stop() {
  archivist_.stop();
  for (const auto& shard : shards_) shard->stop();
  store_.wait();
  const std::scoped_lock lock(stopping_);
  stopped_ = true;
  for (wire::Loop& loop : annex_loops_) {
    loop.call([] {});  // The answers to its cities' last commands leave first.
    loop.stop();
  }
}

void Host::take_up(const std::string& city, wire::Loop& loop,
                   std::move_only_function<void(bool here)> then) {
  shard_of(city).visit(
      city, [&loop, then = std::move(then)](const OrError<LiveCity*>& awake) mutable {
        // A city that cannot be loaded is here too, so that its owner learns why and can delete it.
        loop.post([then = std::move(then), here = awake || !has_moved(awake.error())]() mutable {
          then(here);
        });
      });
}

void Host::abandon() {
  const std::scoped_lock lock(stopping_);
  if (stopped_) return;  // A call to a loop that has stopped would never return.
  for (const auto& shard : shards_) shard->abandon();
}

void Host::create(const Player& founder, const FoundingRules& rules, pb::Create request,
                  std::move_only_function<void(OrError<pb::Created>)> answer) {
  const std::string id = to_hex(random_bytes(kCityIdBytes));
  wire::Loop& worker = shard_of(id).worker();
  worker.post([this, &worker, id, founder, rules, request = std::move(request),
               answer = std::move(answer)]() mutable {
    auto founding = found(id, request);
    if (!founding) {
      answer(std::unexpected(founding.error()));
      return;
    }
    store_.write(
        worker,
        [founder, rules, founding = std::move(*founding)](Database& db) {
          return record_founding(db, founder, rules, founding);
        },
        [this, id, answer = std::move(answer)](auto outcome) mutable {
          const auto created = flatten(std::move(outcome));
          if (created) log_info(fmt::format("city {} is founded", id));
          if (created && created->city().always_on() && store_.tenure() == nullptr) wake(id);
          answer(created);
        });
  });
}

void Host::list(const Player& player, const pb::List& query,
                std::move_only_function<void(OrError<pb::Lobby>)> answer) {
  store_.read(
      shards_.front()->loop(),
      [player, query](Database& db) { return list_cities(db, player, query); },
      [this, answer = std::move(answer)](std::expected<pb::Lobby, std::string> stored) mutable {
        if (!stored) {
          answer(store_failed(stored.error()));
          return;
        }
        bring_up_to_date(std::move(*stored), std::move(answer));
      });
}

void Host::bring_up_to_date(pb::Lobby stored,
                            std::move_only_function<void(OrError<pb::Lobby>)> answer) {
  const Tenure* tenure = store_.tenure();
  if (tenure == nullptr) {
    describe_cities_here(std::move(stored), std::move(answer));
    return;
  }
  const auto lobby = std::make_shared<pb::Lobby>(std::move(stored));
  store_.read(
      shards_.front()->loop(),
      [lobby, tenure](Database& db) { describe_from_afar(db, tenure->node(), *lobby); },
      [this, lobby,
       answer = std::move(answer)](const auto& /*described_or_left_as_stored*/) mutable {
        describe_cities_here(std::move(*lobby), std::move(answer));
      });
}

void Host::describe_cities_here(pb::Lobby stored,
                                std::move_only_function<void(OrError<pb::Lobby>)> answer) {
  const int awaited = stored.cities_size() + 1;
  const std::shared_ptr<Gathering> page(
      new Gathering{std::move(stored), std::move(answer), awaited});
  for (pb::CityEntry& entry : *page->lobby.mutable_cities())
    shard_of(entry.id()).peek(entry.id(), [page, &entry](const LiveCity* city) {
      if (city != nullptr && entry.role() != pb::NO_ROLE) city->describe(entry);
      page->count_one();
    });
  page->count_one();
}

void Host::wake(const std::string& city) {
  shard_of(city).visit(city, [](const OrError<LiveCity*>& awake_or_logged) {
    if (awake_or_logged) (*awake_or_logged)->look_across();
  });
}

}  // namespace borough::server
