#include "client/session/session.hpp"

#include "client/session/handlers.hpp"
#include "client/session/messages.hpp"
#include "client/session/session_state.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/link/secrets.hpp"

namespace borough::client {

Session::Session(Link link, const Identity& identity, SessionEvents events,
                 std::shared_ptr<wire::Loop> loop)
    : state_(std::make_shared<State>(std::move(link), identity, std::move(events),
                                     loop ? std::move(loop) : std::make_shared<wire::Loop>())) {}

Session::~Session() { state_->abandon(); }

void Session::poll() { std::shared_ptr(state_)->poll(); }

bool Session::run_until(const std::function<bool()>& done, std::chrono::milliseconds timeout) {
  const auto deadline = wire::Clock::now() + timeout;
  const auto state = state_;
  for (state->poll(); !done(); state->poll())
    if (!state->wait_until(deadline)) return false;
  return true;
}

const Link& Session::link() const { return state_->link; }
ConnectionState Session::state() const { return state_->connection; }
const ConnectionFailure& Session::failure() const { return state_->failure; }
const ServerInfo& Session::server() const { return state_->server; }
const StreamStats& Session::stats() const { return state_->stats; }
const Replica* Session::city() const { return state_->city(); }
const CityEntry& Session::entry() const { return state_->entry; }

void Session::list(const LobbyQuery& query, Reply<LobbyPage> reply) {
  pb::Request request;
  *request.mutable_list() = to_pb(query);
  state_->ask(request, pb::Reply::kLobby, handler_for(std::move(reply), [](const pb::Reply& got) {
                return from_pb(got.lobby());
              }));
}

void Session::create(const NewCity& city, Reply<CreatedCity> reply) {
  pb::Request request;
  *request.mutable_create() = to_pb(city);
  state_->ask(
      std::move(request), pb::Reply::kCreated,
      handler_for(std::move(reply), [](const pb::Reply& got) { return from_pb(got.created()); }));
}

void Session::join(const std::string& city, const JoinOptions& options, Reply<CityEntry> reply) {
  state_->join(city, options, std::move(reply));
}

void Session::subscribe(const Subscription& view, Reply<Done> reply) {
  state_->subscribe(view, handler_for(std::move(reply)));
}

void Session::leave() { state_->leave(); }

void Session::command(const std::string& city, const Command& command, Reply<Applied> reply) {
  pb::Order given;
  *given.mutable_command() = codec::to_pb(command);
  order(city, std::move(given), std::move(reply));
}

void Session::undo(const std::string& city, Reply<Applied> reply) {
  pb::Order given;
  given.set_reverse(pb::Order::UNDO);
  order(city, std::move(given), std::move(reply));
}

void Session::redo(const std::string& city, Reply<Applied> reply) {
  pb::Order given;
  given.set_reverse(pb::Order::REDO);
  order(city, std::move(given), std::move(reply));
}

void Session::order(const std::string& city, pb::Order order, Reply<Applied> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_order() = std::move(order);
  request.mutable_order()->set_once(random_number());
  state_->ask(request, pb::Reply::kApplied, handler_for(std::move(reply), [](const pb::Reply& got) {
                return Applied{got.applied().cost(),
                               static_cast<int>(got.applied().tiles_changed())};
              }));
}

namespace {

Inspection inspection_in(const pb::Reply& reply) { return codec::from_pb(reply.inspection()); }

}  // namespace

void Session::inspect(const std::string& city, TilePos pos, Reply<Inspection> reply) {
  pb::Request request = state_->about(city);
  *request.mutable_inspect() = codec::to_pb(pos);
  state_->ask(request, pb::Reply::kInspection, handler_for(std::move(reply), inspection_in));
}

void Session::inspect_worker(const std::string& city, std::uint32_t id, Reply<Inspection> reply) {
  pb::Request request = state_->about(city);
  request.set_inspect_worker(id);
  state_->ask(request, pb::Reply::kInspection, handler_for(std::move(reply), inspection_in));
}

void Session::inspect_traffic(const std::string& city, Reply<Inspection> reply) {
  pb::Request request = state_->about(city);
  request.mutable_inspect_traffic();
  state_->ask(request, pb::Reply::kInspection, handler_for(std::move(reply), inspection_in));
}

void Session::inspect_vehicle(const std::string& city, std::uint32_t id, Reply<Inspection> reply) {
  pb::Request request = state_->about(city);
  request.set_inspect_vehicle(id);
  state_->ask(request, pb::Reply::kInspection, handler_for(std::move(reply), inspection_in));
}

void Session::history(const std::string& city, Reply<std::vector<Series>> reply) {
  pb::Request request = state_->about(city);
  request.mutable_history();
  state_->ask(request, pb::Reply::kHistory, handler_for(std::move(reply), [](const pb::Reply& got) {
                return codec::from_pb(got.history());
              }));
}

void Session::books(const std::string& city, Reply<Books> reply) {
  pb::Request request = state_->about(city);
  request.mutable_history();
  state_->ask(request, pb::Reply::kHistory, handler_for(std::move(reply), [](const pb::Reply& got) {
                const pb::History& history = got.history();
                Books books{{history.figures().begin(), history.figures().end()}};
                for (const auto& line : history.ledger())
                  books.ledger.push_back(codec::from_pb(line));
                return books;
              }));
}

void Session::export_as(const std::string& city, const std::string& format,
                        Reply<std::string> reply) {
  pb::Request request = state_->about(city);
  request.mutable_export_as()->set_format(format);
  state_->ask(request, pb::Reply::kFile, handler_for(std::move(reply), [](const pb::Reply& got) {
                return got.file().content();
              }));
}

void Session::rename(const std::string& city, const std::string& name, Reply<Done> reply) {
  pb::Request request = state_->about(city);
  request.mutable_rename()->set_name(name);
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

void Session::remove(const std::string& city, Reply<Done> reply) {
  pb::Request request = state_->about(city);
  request.mutable_remove();
  state_->ask(request, pb::Reply::kDone, handler_for(std::move(reply)));
}

}  // namespace borough::client
