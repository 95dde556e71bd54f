#include "server/service/demo.hpp"

#include <future>
#include <stdexcept>

#include "core/rule_sets/rule_sets.hpp"
#include "server/store/borders.hpp"

namespace borough::server {
namespace {

std::string found_from_start(Host& host, const FoundingRules& founding, const RuleSet& rules,
                             const std::string& start) {
  const RulesDescription& description = rules.description();
  pb::Create request;
  request.set_name(description.starts[index_by_name(description.starts, start).value()].label);
  request.set_rules(description.name);
  request.set_start(start);
  // A first look should not be of a flood. The Disasters panel turns them on.
  pb::Command::Set& disasters = *request.add_settings();
  disasters.set_figure("disasters");
  disasters.set_value(0);
  std::promise<OrError<pb::Created>> promise;
  auto outcome = promise.get_future();
  host.create({.administrator = true}, founding, request,
              [promise = std::move(promise)](OrError<pb::Created> created) mutable {
                promise.set_value(std::move(created));
              });
  const auto created = outcome.get();
  if (!created)
    throw std::runtime_error("cannot found the demo cities: " + created.error().message());
  return created->city().id();
}

}  // namespace

void found_demo(Store& store, Host& host, const FoundingRules& founding) {
  std::int64_t cities = 0;
  store.wait([&](Database& db) { cities = count_cities(db); });
  if (cities > 0) return;
  found_from_start(host, founding, *rule_sets().front(), "demo");

  const DemoRegion region = demo_region();
  const std::string middle = found_from_start(host, founding, *region.rules, region.middle);
  for (const DemoRegion::Neighbour& neighbour : region.neighbours) {
    const std::string id = found_from_start(host, founding, *region.rules, neighbour.start);
    store.wait([&](Database& db) {
      give_consent(db, middle, neighbour.side, id);
      give_consent(db, id, opposite(neighbour.side), middle);
    });
  }
}

}  // namespace borough::server
