#include "server/net/requests.hpp"

#include <fmt/format.h>

#include "core/rule_sets/portable.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "server/access/limits.hpp"
#include "server/access/names.hpp"
#include "server/net/history_requests.hpp"
#include "server/net/region_requests.hpp"
#include "server/net/sharing_requests.hpp"

namespace borough::server {
namespace {

OrError<pb::Reply> inspect(const Simulation& city, const pb::Position& position) {
  const TilePos pos = codec::from_pb(position);
  const Size size = city.tiles().size();
  if (!size.contains(pos))
    return refuse(pb::Error::OFF_MAP,
                  fmt::format("{},{} is off the map, which is {} x {}", position.x(), position.y(),
                              size.width, size.height));
  return reply_with(&pb::Reply::mutable_inspection, codec::to_pb(city.inspect(pos)));
}

OrError<pb::Reply> if_still_there(const std::optional<Inspection>& found, const char* otherwise) {
  if (!found) return refuse(pb::Error::NOT_FOUND, otherwise);
  return reply_with(&pb::Reply::mutable_inspection, codec::to_pb(*found));
}

OrError<pb::Reply> export_as(const Simulation& city, const std::string& name,
                             const std::string& format) {
  auto content = export_city(city, name, format);
  if (!content) return refuse(pb::Error::INVALID, content.error());
  pb::Reply reply;
  reply.mutable_file()->set_content(std::move(*content));
  return reply;
}

pb::History history_of(const Simulation& city) {
  pb::History history = codec::to_pb(city.history());
  for (const LedgerLine& line : city.ledger()) *history.add_ledger() = codec::to_pb(line);
  for (const std::int64_t figure : city.figures()) history.add_figures(figure);
  return history;
}

void serve_in_city(LiveCity& city, const Standing& who, const pb::Request& request,
                   const Answer& answer) {
  if (serve_company_request(city, who, request, answer)) return;
  const Simulation& simulation = city.simulation();
  if (request.has_order())
    city.submit(who, request.order(), answer_in(&pb::Reply::mutable_applied, answer));
  else if (request.has_inspect())
    answer(inspect(simulation, request.inspect()));
  else if (request.has_inspect_vehicle())
    answer(if_still_there(simulation.inspect_vehicle(request.inspect_vehicle()),
                          "no such vehicle is on the city's roads"));
  else if (request.has_inspect_worker())
    answer(if_still_there(simulation.inspect_worker(request.inspect_worker()),
                          "no such worker lives in the city"));
  else if (request.has_inspect_traffic())
    answer(if_still_there(simulation.inspect_traffic(), "this city's rules have no real traffic"));
  else
    answer(reply_with(&pb::Reply::mutable_history, history_of(simulation)));
}

// The name comes from the store, since the city may have been renamed since it was joined.
void export_with_name(Services& services, wire::Loop& loop, const std::string& city,
                      const std::string& format, const Answer& answer) {
  services.store.read(
      loop, [city](Database& db) { return name_of_city(db, city); },
      [&shard = services.host.shard_of(city), city, format, answer](const auto& name) {
        if (!name) {
          answer(store_failed(name.error()));
          return;
        }
        shard.visit(city, [name = *name, format, answer](const OrError<LiveCity*>& awake) {
          answer(awake ? export_as((*awake)->simulation(), name, format)
                       : std::unexpected(awake.error()));
        });
      });
}

OrError<void> rename_checked(Database& database, const std::string& city, std::string_view wanted) {
  const auto name = clean_name(wanted);
  if (!name) return std::unexpected(name.error());
  rename_city(database, city, *name);
  return {};
}

std::size_t max_file_bytes(const Player& player) {
  if (player.administrator) return limits::kFileBytes;
  return player.may_create ? limits::kGuestFileBytes : 0;
}

pb::Welcome describe_rule_sets() {
  pb::Welcome described;
  for (const RuleSet* rules : rule_sets())
    *described.add_rules() = codec::to_pb(rules->description());
  return described;
}

}  // namespace

pb::Reply welcome(const Player& player, const Link& server, bool with_packed_rules) {
  static const pb::Welcome rules_alone = describe_rule_sets();
  static const std::string packed_rules = codec::compress(rules_alone.SerializeAsString());
  pb::Reply reply;
  pb::Welcome& message = *reply.mutable_welcome();
  message.set_version(codec::kProtocolVersion);
  message.set_software("Borough " BOROUGH_VERSION);
  message.set_player(player.id);
  message.set_administrator(player.administrator);
  message.set_may_create(player.may_create);
  message.set_link(to_string(server));
  pb::Welcome::Limits& stated = *message.mutable_limits();
  stated.set_message_bytes(max_request_bytes(player));
  stated.set_file_bytes(max_file_bytes(player));
  stated.set_name_characters(limits::kNameCharacters);
  stated.set_page_size(limits::kPageSize);
  stated.set_requests_per_second(limits::kRequests.per_second);
  if (with_packed_rules)
    message.set_packed_rules(packed_rules);
  else
    message.MergeFrom(rules_alone);
  return reply;
}

std::size_t max_request_bytes(const Player& player) {
  return limits::kMessageBytes + max_file_bytes(player);
}

void serve_lobby_request(Services& services, const Player& player, pb::Request request,
                         const Answer& answer) {
  if (request.has_list())
    services.host.list(player, request.list(), answer_in(&pb::Reply::mutable_lobby, answer));
  else if (request.has_undelete())
    serve_undelete(services, player, request.city(), answer);
  else if (!player.may_create)
    answer(
        refuse(pb::Error::FORBIDDEN, "the server's administrator does not let you create cities"));
  else if (request.create().always_on() && !player.administrator)
    answer(
        refuse(pb::Error::FORBIDDEN, "only the administrator may create a city that is always on"));
  else
    services.host.create(player, services.founding, std::move(*request.mutable_create()),
                         answer_in(&pb::Reply::mutable_created, answer));
}

void serve_city_request(Services& services, wire::Loop& loop, const Player& player,
                        const Standing& who, const std::string& city, const pb::Request& request,
                        const Answer& answer) {
  if (serve_region_request(services, loop, player, city, request, answer)) return;
  if (serve_owner_request(services, loop, player, city, request, answer)) return;
  if (serve_history_request(services, loop, player, who, city, request, answer)) return;
  Shard& shard = services.host.shard_of(city);
  if (request.has_rename()) {
    services.store.write(
        loop,
        [city, name = request.rename().name()](Database& db) {
          return rename_checked(db, city, name);
        },
        flattened(answer_done(answer)));
  } else if (request.has_export_as()) {
    export_with_name(services, loop, city, request.export_as().format(), answer);
  } else {
    shard.visit(city, [who, request, answer](const OrError<LiveCity*>& awake) {
      if (awake)
        serve_in_city(**awake, who, request, answer);
      else
        answer(std::unexpected(awake.error()));
    });
  }
}

}  // namespace borough::server
