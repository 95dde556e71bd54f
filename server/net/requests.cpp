#include "server/net/requests.hpp"

#include <fmt/format.h>

#include "core/rule_sets/portable.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "server/access/limits.hpp"
#include "server/access/names.hpp"

namespace borough::server {
namespace {

template <typename Message>
pb::Reply reply_with(Message* (pb::Reply::*field)(), Message message) {
  pb::Reply reply;
  *(reply.*field)() = std::move(message);
  return reply;
}

template <typename Message>
auto answer_in(Message* (pb::Reply::*field)(), const Answer& answer) {
  return [field, answer](OrError<Message> outcome) {
    if (outcome)
      answer(reply_with(field, std::move(*outcome)));
    else
      answer(std::unexpected(outcome.error()));
  };
}

auto answer_done(const Answer& answer) {
  return [answer](const OrError<void>& outcome) {
    answer(outcome ? OrError<pb::Reply>(done()) : std::unexpected(outcome.error()));
  };
}

OrError<pb::Reply> inspect(const Simulation& city, const pb::Position& position) {
  const TilePos pos = codec::from_pb(position);
  const Size size = city.tiles().size();
  if (!size.contains(pos))
    return refuse(pb::Error::OFF_MAP,
                  fmt::format("{},{} is off the map, which is {} x {}", position.x(), position.y(),
                              size.width, size.height));
  return reply_with(&pb::Reply::mutable_inspection, codec::to_pb(city.inspect(pos)));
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

void serve_in_city(LiveCity& city, PlayerId player, const pb::Request& request,
                   const Answer& answer) {
  const Simulation& simulation = city.simulation();
  if (request.has_order())
    city.submit(player, request.order(), answer_in(&pb::Reply::mutable_applied, answer));
  else if (request.has_inspect())
    answer(inspect(simulation, request.inspect()));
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

OrError<pb::Reply> invite(Database& database, Link link, pb::Role role) {
  const auto key = make_invitation(database, link.city, role);
  if (!key) return std::unexpected(key.error());
  link.key = *key;
  pb::Reply reply;
  reply.mutable_invitation()->set_link(to_string(link));
  return reply;
}

bool may_create(const Player& player) { return player.administrator; }

}  // namespace

pb::Reply done() { return reply_with(&pb::Reply::mutable_done, {}); }

pb::Reply welcome(const Player& player) {
  pb::Reply reply;
  pb::Welcome& message = *reply.mutable_welcome();
  message.set_version(codec::kProtocolVersion);
  message.set_software("Borough " BOROUGH_VERSION);
  message.set_player(player.id);
  message.set_administrator(player.administrator);
  message.set_may_create(may_create(player));
  pb::Welcome::Limits& stated = *message.mutable_limits();
  stated.set_message_bytes(max_request_bytes(player));
  stated.set_file_bytes(may_create(player) ? limits::kFileBytes : 0);
  stated.set_name_characters(limits::kNameCharacters);
  stated.set_page_size(limits::kPageSize);
  stated.set_requests_per_second(limits::kRequestsPerSecond);
  for (const RuleSet* rules : rule_sets())
    *message.add_rules() = codec::to_pb(rules->description());
  return reply;
}

std::size_t max_request_bytes(const Player& player) {
  return limits::kMessageBytes + (may_create(player) ? limits::kFileBytes : 0);
}

void serve_lobby_request(Services& services, const Player& player, pb::Request request,
                         const Answer& answer) {
  if (request.has_list())
    services.host.list(player, request.list(), answer_in(&pb::Reply::mutable_lobby, answer));
  else if (may_create(player))
    services.host.create(player.id, std::move(*request.mutable_create()),
                         answer_in(&pb::Reply::mutable_created, answer));
  else
    answer(refuse(pb::Error::FORBIDDEN, "only the server's administrator may create cities"));
}

void serve_city_request(Services& services, wire::Loop& loop, const Player& player,
                        const std::string& city, const pb::Request& request, const Answer& answer) {
  Shard& shard = services.host.shard_of(city);
  if (request.has_remove()) {
    shard.remove(city, answer_done(answer));
  } else if (request.has_rename()) {
    services.store.write(
        loop,
        [city, name = request.rename().name()](Database& db) {
          return rename_checked(db, city, name);
        },
        [answer](auto outcome) { answer_done(answer)(flatten(std::move(outcome))); });
  } else if (request.has_export_as()) {
    export_with_name(services, loop, city, request.export_as().format(), answer);
  } else if (request.has_invite()) {
    Link link = services.link;
    link.city = city;
    services.store.write(
        loop,
        [link, role = request.invite().role()](Database& db) { return invite(db, link, role); },
        [answer](auto outcome) { answer(flatten(std::move(outcome))); });
  } else {
    shard.visit(city, [player = player.id, request, answer](const OrError<LiveCity*>& awake) {
      if (awake)
        serve_in_city(**awake, player, request, answer);
      else
        answer(std::unexpected(awake.error()));
    });
  }
}

}  // namespace borough::server
