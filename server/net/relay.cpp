#include "server/net/relay.hpp"

#include <utility>

#include "proto/codec/protocol.hpp"

namespace borough::server {
namespace {

// A ServerMessage has one field, which its first byte names. So a stream passes through unparsed.
int kind_of_message(std::string_view bytes) {
  return bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes.front()) >> 3U;
}

}  // namespace

Relay::Relay(std::shared_ptr<wire::Channel> channel, NodeId its_node, std::string its_city,
             Events events)
    : node(its_node),
      city(std::move(its_city)),
      channel_(std::move(channel)),
      events_(std::move(events)) {}

Relay::~Relay() { channel_->abort(); }

void Relay::start(Metrics& metrics) {
  outbox_ = std::make_shared<Outbox>(channel_, metrics,
                                     Outbox::Events{[] {}, [/* The read notices. */] {}});
  read();
}

void Relay::send(pb::Request request, const Answer& answer) {
  request.set_id(++last_id_);
  request.set_city(city);
  awaited_[last_id_] = answer;
  if (request.has_join()) {
    join_id_ = last_id_;
    seated_ = true;
  }
  outbox_->send(std::make_shared<const std::string>(request.SerializeAsString()));
}

void Relay::resume() {
  if (std::exchange(paused_, false)) read();
}

void Relay::retire() {
  retired_ = true;
  seated_ = false;
  if (idle()) channel_->abort();
}

void Relay::cut() {
  const bool was_in_use = !idle();
  awaited_.clear();
  retire();
  if (was_in_use) events_.broken();
}

void Relay::read() {
  channel_->read(codec::kMaxServerMessageBytes, [weak = weak_from_this()](const auto& message) {
    const auto self = weak.lock();
    if (!self) return;
    if (!message) {
      self->cut();
      return;
    }
    self->on_message(*message);
    if (!self->paused_) self->read();
  });
}

void Relay::on_message(std::string_view bytes) {
  const int kind = kind_of_message(bytes);
  if (kind != pb::ServerMessage::kReplyFieldNumber) {
    if (seated_) paused_ = !events_.stream(std::make_shared<const std::string>(bytes));
    if (kind == pb::ServerMessage::kLeftFieldNumber) retire();
    return;
  }
  pb::ServerMessage message;
  const bool parsed = message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  pb::Reply& reply = *message.mutable_reply();
  if (!parsed || !awaited_.contains(reply.id())) {
    cut();
    return;
  }
  const Answer answer = std::move(awaited_.extract(reply.id()).mapped());
  if (retired_ || (reply.has_error() && reply.id() == join_id_)) retire();
  if (reply.has_error())
    answer(std::unexpected(reply.error()));
  else
    answer(std::move(reply));
}

}  // namespace borough::server
