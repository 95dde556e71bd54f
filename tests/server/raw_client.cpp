#include "tests/server/raw_client.hpp"

#include <array>
#include <future>
#include <utility>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/wire/dial.hpp"
#include "tests/support/process.hpp"

namespace borough::test {
namespace {

// Runs `begin(finish)` on the loop, and returns what `finish` is called with.
template <typename Result>
Result wait_for(wire::Loop& loop, auto begin) {
  const auto promise = std::make_shared<std::promise<Result>>();
  auto result = promise->get_future();
  loop.call([&] { begin([promise](Result value) { promise->set_value(std::move(value)); }); });
  if (result.wait_for(kPatience) != std::future_status::ready)
    throw std::runtime_error("the server did not respond");
  return result.get();
}

}  // namespace

RawClient::RawClient(const Link& link) : link_(link) {
  using Dialled = std::expected<std::shared_ptr<wire::Channel>, wire::DialFailure>;
  channel_ = wait_for<Dialled>(loop_, [&](const auto& finish) {
               wire::dial(loop_, link.address, link.pin, finish);
             }).value();
  loop_.post([this] { pass_on_and_read(); });
}

void RawClient::stall() {
  loop_.call([this] { stalled_ = true; });
}

void RawClient::pass_on_and_read() {
  if (waiting_ && !arrived_.empty()) {
    std::exchange(waiting_, nullptr)(std::move(arrived_.front()));
    arrived_.pop_front();
  } else if (waiting_ && closed_) {
    std::exchange(waiting_, nullptr)(std::nullopt);
  }
  if (reading_ || closed_ || (stalled_ && !waiting_)) return;
  reading_ = true;
  channel_->read(codec::kMaxServerMessageBytes, [this](const auto& message) {
    reading_ = false;
    closed_ = !message;
    if (message) arrived_.emplace_back(*message);
    loop_.post([this] { pass_on_and_read(); });
  });
}

void RawClient::send(const std::string& bytes) {
  wait_for<bool>(loop_, [&](const auto& finish) {
    channel_->write(std::make_shared<std::string>(bytes), finish);
  });
}

std::optional<pb::ServerMessage> RawClient::receive() {
  const auto bytes = wait_for<std::optional<std::string>>(loop_, [&](const auto& finish) {
    waiting_ = finish;
    pass_on_and_read();
  });
  pb::ServerMessage message;
  if (!bytes || !message.ParseFromString(*bytes)) return std::nullopt;
  bytes_received += bytes->size();
  return message;
}

pb::Reply RawClient::ask(pb::Request request) {
  request.set_id(++last_id_);
  send(request.SerializeAsString());
  while (const auto message = receive()) {
    if (message->has_reply()) return message->reply();
    stream.push_back(*message);
  }
  throw std::runtime_error("the server hung up without a reply");
}

pb::Reply RawClient::hello(const std::string& secret) {
  pb::Request request;
  request.mutable_hello()->set_version(codec::kProtocolVersion);
  request.mutable_hello()->set_secret(secret);
  request.mutable_hello()->set_name("Tester");
  request.mutable_hello()->set_key(link_.key);
  return ask(request);
}

std::string RawClient::create(const std::string& name, int side) {
  pb::Request request;
  pb::Create& create = *request.mutable_create();
  create.set_name(name);
  create.set_flat(true);
  create.set_funds(1'000'000'000);
  *create.mutable_size() = codec::to_pb(Size{side, side});
  *create.add_settings() = codec::to_pb(SetCommand{"speed", 0});
  const pb::Reply reply = ask(request);
  if (reply.has_error()) throw std::runtime_error(reply.error().message());
  return reply.created().city().id();
}

pb::Reply RawClient::join(const std::string& city) {
  pb::Request request;
  request.set_city(city);
  request.mutable_join();
  return ask(request);
}

Link RawClient::invite(const std::string& city, pb::Role role) {
  pb::Request request;
  request.set_city(city);
  request.mutable_invite()->set_role(role);
  return parse_link(ask(request).invitation().link()).value();
}

std::string http_exchange(const Address& address, const std::string& request,
                          std::string after_upgrade) {
  const sockaddr_in peer{AF_INET, htons(address.port), {htonl(INADDR_LOOPBACK)}, {}};
  const int connection = ::socket(AF_INET, SOCK_STREAM, 0);
  std::string response;
  if (::connect(connection, reinterpret_cast<const sockaddr*>(&peer), sizeof peer) == 0 &&
      ::write(connection, request.data(), request.size()) == std::ssize(request)) {
    std::array<char, 4096> chunk{};
    const bool stays = !after_upgrade.empty();
    for (ssize_t count = 0; (count = ::read(connection, chunk.data(), chunk.size())) > 0;) {
      response.append(chunk.data(), count);
      if (!response.starts_with("HTTP/1.1 101")) continue;
      if (!stays || ::write(connection, after_upgrade.data(), after_upgrade.size()) < 0) break;
      after_upgrade.clear();
    }
  }
  ::close(connection);
  return response;
}

std::string http_get(const Address& address, const std::string& path) {
  return http_exchange(address,
                       "GET " + path + " HTTP/1.1\r\nHost: " + to_string(address) + "\r\n\r\n");
}

}  // namespace borough::test
