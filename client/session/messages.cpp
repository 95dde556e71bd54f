#include "client/session/messages.hpp"

#include <algorithm>
#include <limits>

#include "client/session/company_messages.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/codec/text.hpp"
#include "proto/codec/view.hpp"
#include "proto/link/secrets.hpp"

namespace borough::client {
namespace {

constexpr int kMaxPageSize = 1000;

int count_in(std::uint32_t count) {
  return static_cast<int>(std::min<std::uint32_t>(count, std::numeric_limits<int>::max()));
}

// What the connection proves about the server. No server learns the secret that another is shown.
std::string realm_of(const Link& link) {
  if (!link.pin.empty()) return "pin " + link.pin;
  return is_loopback(link.address.host) ? "loopback" : "host " + link.address.host;
}

}  // namespace

pb::Hello hello_for(const Link& link, const Identity& identity) {
  pb::Hello hello;
  hello.set_version(codec::kProtocolVersion);
  hello.set_secret(hmac_sha256(identity.secret, realm_of(link)));
  hello.set_name(codec::valid_utf8(identity.name));
  hello.set_key(codec::valid_utf8(link.key));
  return hello;
}

pb::List to_pb(const LobbyQuery& query) {
  pb::List list;
  list.set_search(query.search);
  list.set_offset(std::max(query.offset, 0));
  list.set_count(std::max(query.count, 0));
  list.set_thumbnails(query.thumbnails);
  list.set_deleted(query.deleted);
  return list;
}

pb::Create to_pb(const NewCity& city) {
  pb::Create create;
  create.set_name(city.name);
  create.set_rules(city.rules);
  create.set_flat(city.flat);
  create.set_start(city.start);
  create.set_always_on(city.always_on);
  if (city.seed) create.set_seed(*city.seed);
  if (city.size) *create.mutable_size() = codec::to_pb(*city.size);
  if (city.level) create.set_level(*city.level);
  if (city.file) create.set_file(*city.file);
  if (city.funds) create.set_funds(*city.funds);
  for (const SetCommand& setting : city.settings) *create.add_settings() = codec::to_pb(setting);
  return create;
}

pb::Subscription to_pb(const Subscription& view) {
  pb::Subscription subscription;
  subscription.mutable_overlays()->Assign(view.overlays.begin(), view.overlays.end());
  subscription.set_movers(view.movers);
  subscription.set_all_overlays(view.all_overlays);
  if (view.street_life) {
    *subscription.mutable_street_life()->mutable_first() = codec::to_pb(view.street_life->first);
    *subscription.mutable_street_life()->mutable_last() = codec::to_pb(view.street_life->last);
  }
  subscription.set_company(view.company);
  return subscription;
}

pb::Join to_pb(const JoinOptions& options) {
  pb::Join join;
  join.set_spectate(options.spectate);
  *join.mutable_view() = to_pb(options.view);
  return join;
}

Error from_pb(const pb::Error& error) {
  return {pb::Error::Code_IsValid(error.code()) ? static_cast<ErrorCode>(error.code())
                                                : ErrorCode::Other,
          error.message(),
          error.has_where() ? std::optional(codec::from_pb(error.where())) : std::nullopt};
}

ServerInfo from_pb(const pb::Welcome& welcome) {
  pb::Welcome unpacked;
  if (!welcome.packed_rules().empty() &&
      !unpacked.ParseFromString(
          codec::decompress(welcome.packed_rules(), codec::kMaxServerMessageBytes)))
    throw codec::Malformed("the welcome's rules cannot be read");
  const auto& offered = welcome.packed_rules().empty() ? welcome.rules() : unpacked.rules();
  if (welcome.version() != codec::kProtocolVersion || offered.empty())
    throw codec::Malformed("the welcome is of another version, or offers no rules");
  const pb::Welcome::Limits& limits = welcome.limits();
  ServerInfo server{.software = welcome.software(),
                    .limits = {limits.message_bytes(), limits.file_bytes(),
                               count_in(limits.name_characters()), count_in(limits.page_size())},
                    .administrator = welcome.administrator(),
                    .may_create = welcome.may_create(),
                    .player = welcome.player(),
                    .public_link = parse_link(welcome.link()).value_or(Link{})};
  for (const pb::Rules& rules : offered) server.rules.push_back(codec::from_pb(rules));
  return server;
}

CityEntry from_pb(const pb::CityEntry& entry) {
  CityEntry city{.id = entry.id(),
                 .name = entry.name(),
                 .rules = entry.rules(),
                 .size = codec::from_pb(entry.size()),
                 .population = entry.population(),
                 .month = entry.month(),
                 .role = role_in(entry.role()),
                 .always_on = entry.always_on(),
                 .running = entry.running(),
                 .visibility = visibility_in(entry.visibility()),
                 .newcomer = entry.newcomer(),
                 .muted = entry.muted(),
                 .visitor_count = count_in(entry.visitor_count()),
                 .deleted_at = entry.deleted_at()};
  for (const auto& visitor : entry.visitors())
    city.visitors.push_back({visitor.name(), role_in(visitor.role())});
  try {
    if (entry.has_thumbnail())
      city.thumbnail = codec::unpack_tiles(entry.thumbnail(), codec::kThumbnailSide);
  } catch (const codec::Malformed&) {
    city.thumbnail = {};  // Tiles from later rules must not hide the rest of the lobby.
  }
  return city;
}

LobbyPage from_pb(const pb::Lobby& lobby) {
  if (lobby.cities_size() > kMaxPageSize) throw codec::Malformed("a page of the lobby is too long");
  LobbyPage page{.total = count_in(lobby.total())};
  for (const pb::CityEntry& entry : lobby.cities()) page.cities.push_back(from_pb(entry));
  return page;
}

CreatedCity from_pb(const pb::Created& created) {
  return {from_pb(created.city()), {created.repairs().begin(), created.repairs().end()}};
}

}  // namespace borough::client
