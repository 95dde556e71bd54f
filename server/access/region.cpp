#include "server/access/region.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/rule_sets/rule_sets.hpp"
#include "server/access/directory.hpp"
#include "server/store/borders.hpp"

namespace borough::server {
namespace {

const char* edge_name(Side side) {
  constexpr std::array kNames{"north", "east", "south", "west"};
  return kNames[std::to_underlying(side)];
}

std::optional<pb::CityEntry> visible_entry(Database& database, const Player& player,
                                           const std::string& id) {
  auto entry = find_city(database, player, id);
  return entry && entry->id() == id ? std::optional(std::move(*entry)) : std::nullopt;
}

// An owner who offers or accepts a link shows the city's name next door, and no more.
pb::CityEntry entry_next_door(Database& database, const Player& player, const std::string& id) {
  pb::CityEntry entry = visible_entry(database, player, id).value_or(pb::CityEntry());
  entry.set_id(id);
  if (entry.role() == pb::NO_ROLE) entry.set_name(name_of_city(database, id));
  return entry;
}

void add_thumbnail(Database& database, pb::CityEntry& entry) {
  database.each("SELECT thumbnail FROM summaries WHERE city = ?", {entry.id()},
                [&](const Row& row) {
                  if (!entry.mutable_thumbnail()->ParseFromString(row.bytes(0)))
                    entry.clear_thumbnail();
                });
}

bool lists(const pb::Region& region, const std::string& id) {
  return std::ranges::count(region.cities(), id, &pb::CityEntry::id) > 0;
}

bool may_see(const pb::Region& region, const std::string& id) {
  return std::ranges::any_of(region.cities(), [&](const pb::CityEntry& city) {
    return city.id() == id && city.role() != pb::NO_ROLE;
  });
}

void add_border(pb::Region& region, const Consent& consent) {
  pb::Border& border = *region.add_borders();
  border.set_city(consent.city);
  border.set_edge(static_cast<pb::Edge>(pb::NORTH + std::to_underlying(consent.side)));
  border.set_neighbour(consent.neighbour);
  border.set_agreed(consent.agreed);
  if (!consent.flow) return;
  border.set_open(true);
  border.set_gates(consent.flow->gates);
  border.set_commuters(consent.flow->commuters);
  border.set_wages(consent.flow->wages);
}

void follow_links(Database& database, const Player& player, pb::Region& region) {
  for (int index = 0; index < region.cities_size(); ++index) {
    const bool visible = region.cities(index).role() != pb::NO_ROLE;
    for (const Consent& consent : consents_by(database, region.cities(index).id())) {
      if (consent.agreed && visible && !lists(region, consent.neighbour) &&
          region.cities_size() < limits::kRegionCitiesListed)
        *region.add_cities() = entry_next_door(database, player, consent.neighbour);
    }
  }
}

// A city that the player cannot see may still be named, once it is linked or has made an offer.
OrError<std::string> identify(Database& database, const Player& player, const std::string& city,
                              const std::string& id_or_name) {
  std::vector<std::string> near;
  for (const Consent& ours : consents_by(database, city)) near.push_back(ours.neighbour);
  for (const Consent& offer : offers_to(database, city)) near.push_back(offer.city);
  if (std::ranges::count(near, id_or_name) > 0) return id_or_name;

  const auto found = find_city(database, player, id_or_name);
  if (found) return found->id();
  std::erase_if(near, [&](const std::string& id) {
    return database.number("SELECT count(*) FROM cities WHERE id = ? AND name = trim(?)",
                           {id, id_or_name}) == 0;
  });
  if (near.size() == 1) return near.front();
  return std::unexpected(found.error());
}

OrError<void> check_rules(Database& database, const std::string& city, const std::string& other) {
  std::vector<std::string> rules;
  database.each("SELECT rules FROM cities WHERE id = ? OR id = ?", {city, other},
                [&](const Row& row) { rules.push_back(row.bytes(0)); });
  if (rules.size() < 2) return refuse(pb::Error::INVALID, "a city cannot be its own neighbour");
  for (const std::string& name : rules) {
    const RuleSet* known = find_rule_set(name);
    if (known == nullptr || !known->description().has_borders || name != rules.front())
      return refuse(pb::Error::INVALID, fmt::format("a {} city cannot be linked", name));
  }
  return {};
}

// An edge has one neighbour, and a neighbour one edge. Saying the same again changes nothing.
OrError<void> consent_once(Database& database, const std::string& city, Side side,
                           const std::string& neighbour) {
  for (const Consent& given : consents_by(database, city)) {
    if (given.side == side && given.neighbour == neighbour) return {};
    if (given.side == side || given.neighbour == neighbour)
      return refuse(
          pb::Error::INVALID,
          fmt::format("the {} edge of {} is {} {}; unlink them first", edge_name(given.side),
                      name_of_city(database, city), given.agreed ? "linked to" : "offered to",
                      name_of_city(database, given.neighbour)));
  }
  give_consent(database, city, side, neighbour);
  return {};
}

OrError<Side> choose_side(const std::optional<Side>& offered, pb::Edge edge) {
  if (edge == pb::NO_EDGE && offered) return *offered;
  if (edge == pb::NO_EDGE || !pb::Edge_IsValid(edge))
    return refuse(pb::Error::INVALID, "say at which edge: north, east, south or west");
  const auto side = static_cast<Side>(edge - pb::NORTH);
  if (offered && side != *offered)
    return refuse(pb::Error::INVALID,
                  fmt::format("that city has asked for the {} edge", edge_name(*offered)));
  return side;
}

}  // namespace

pb::Region describe_region(Database& database, const Player& player, const std::string& city,
                           bool thumbnails) {
  pb::Region region;
  *region.add_cities() = entry_next_door(database, player, city);
  follow_links(database, player, region);
  for (pb::CityEntry& entry : *region.mutable_cities()) {
    if (thumbnails && entry.role() != pb::NO_ROLE) add_thumbnail(database, entry);
    for (const Consent& consent : consents_by(database, entry.id()))
      if (consent.agreed && lists(region, consent.neighbour) &&
          (may_see(region, consent.city) || may_see(region, consent.neighbour)))
        add_border(region, consent);
  }
  if (region.cities(0).role() != pb::OWNER) return region;

  std::vector<Consent> offers = offers_to(database, city);
  for (const Consent& ours : consents_by(database, city))
    if (!ours.agreed) offers.push_back(ours);
  for (const Consent& offer : offers) {
    const std::string& other = offer.city == city ? offer.neighbour : offer.city;
    if (!lists(region, other)) *region.add_cities() = entry_next_door(database, player, other);
    add_border(region, offer);
  }
  return region;
}

OrError<std::string> link_to(Database& database, const Player& player, const std::string& city,
                             const pb::Neighbour& wanted) {
  database.connection().take_turn();
  const auto other = identify(database, player, city, wanted.city());
  if (!other) return other;
  if (const auto fit = check_rules(database, city, *other); !fit)
    return std::unexpected(fit.error());

  std::optional<Side> offered;
  for (const Consent& theirs : consents_by(database, *other))
    if (theirs.neighbour == city) offered = opposite(theirs.side);
  const auto side = choose_side(offered, wanted.edge());
  if (!side) return std::unexpected(side.error());

  const auto entry = visible_entry(database, player, *other);
  const bool owns_both = entry && entry->role() == pb::OWNER;
  if (!offered && !owns_both && std::ssize(offers_to(database, *other)) >= limits::kOffersPerCity)
    return refuse(pb::Error::OVER_LIMIT,
                  fmt::format("that city has {} offers waiting", limits::kOffersPerCity));
  auto given = consent_once(database, city, *side, *other);
  if (given && owns_both) {
    given = consent_once(database, *other, opposite(*side), city);
    if (!given) unlink_cities(database, city, *other);
  }
  return given ? other : std::unexpected(given.error());
}

OrError<std::string> unlink_from(Database& database, const Player& player, const std::string& city,
                                 const pb::Neighbour& unwanted) {
  const auto other = identify(database, player, city, unwanted.city());
  if (other && !unlink_cities(database, city, *other))
    return refuse(pb::Error::NOT_FOUND, "there is no link or offer between the two cities");
  return other;
}

}  // namespace borough::server
