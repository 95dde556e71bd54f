#include "server/host/lease.hpp"

#include <utility>
#include <vector>

#include "server/access/limits.hpp"
#include "server/store/leases.hpp"

namespace borough::server {
namespace {

OrError<StoredCity> read_city(Database& database, const std::string& id) {
  auto city = load_city(database, id, limits::kRememberedCommands);
  if (!city) return refuse(pb::Error::NOT_FOUND, "the city has been deleted");
  return std::move(*city);
}

OrError<StoredCity> lease_city(Database& database, const Tenure& tenure, const std::string& id) {
  const bool taken =
      (!tenure.leaving() || tenure.holds(id)) && take_lease(database, id, tenure.node());
  if (!taken && !name_of_city(database, id).empty()) return std::unexpected(city_moved());
  auto city = read_city(database, id);
  if (city) raise_epoch(database, id);
  return city;
}

}  // namespace

pb::Error city_moved() {
  return refuse(pb::Error::STANDING_CHANGED, "the city has moved to another node; join again")
      .error();
}

bool has_moved(const pb::Error& error) { return error.code() == pb::Error::STANDING_CHANGED; }

void fetch_city(Store& store, wire::Loop& loop, const std::string& id,
                std::move_only_function<void(OrError<StoredCity>)> then) {
  auto fetched = [then = std::move(then)](auto outcome) mutable {
    then(flatten(std::move(outcome)));
  };
  if (const Tenure* tenure = store.tenure())
    store.write(
        loop, [tenure, id](Database& db) { return lease_city(db, *tenure, id); },
        std::move(fetched));
  else
    store.read(loop, [id](Database& db) { return read_city(db, id); }, std::move(fetched));
}

void describe_from_afar(Database& database, NodeId node, pb::Lobby& lobby) {
  std::vector<std::string> ids;
  ids.reserve(lobby.cities_size());
  for (const pb::CityEntry& entry : lobby.cities()) ids.push_back(entry.id());
  const auto presence = presence_elsewhere(database, ids, node);
  for (pb::CityEntry& entry : *lobby.mutable_cities()) {
    pb::CityEntry live;
    const auto found = presence.find(entry.id());
    if (entry.role() == pb::NO_ROLE || found == presence.end() ||
        !live.ParseFromString(found->second))
      continue;
    entry.clear_population();  // Merging takes a 0 for nothing said.
    entry.MergeFrom(live);
  }
}

Lease::Lease(Store& store, wire::Loop& loop, std::string city)
    : store_(store), loop_(loop), city_(std::move(city)), node_(store.tenure()->node()) {
  store_.tenure()->add(city_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): queueing throws only when memory has run out.
Lease::~Lease() {
  // If this fails the lease stays ours, and the city wakes here when it is next wanted.
  store_.write(
      loop_,
      [city = city_, node = node_, runs_on = runs_on_](Database& db) {
        give_up_lease(db, city, node, runs_on);
      },
      [](const auto& /*given_up_or_not*/) {});
  store_.tenure()->remove(city_);
}

void Lease::publish(const LiveCity& city) {
  pb::CityEntry entry;
  city.describe(entry);
  std::string presence = entry.SerializeAsString();
  entry.clear_population();
  entry.clear_month();
  std::string company = entry.SerializeAsString();

  const auto now = wire::Clock::now();
  const std::chrono::seconds interval{city.watched() ? 10 : 60};
  if (presence == told_ || (company == told_of_company_ && now - told_at_ < interval)) return;
  told_ = std::move(presence);
  told_of_company_ = std::move(company);
  told_at_ = now;
  store_.write(
      loop_,
      [id = city_, node = node_, told = told_](Database& db) { save_presence(db, id, node, told); },
      [](const auto& /*saved_or_not*/) {});
}

}  // namespace borough::server
