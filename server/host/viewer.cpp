#include "server/host/viewer.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace borough::server {
namespace {

constexpr std::size_t kViewersAtOnce = 64;

}  // namespace

wire::Bytes bytes_of(const pb::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

void send_to(const ViewerPtr& viewer, StreamPart part, const pb::ServerMessage& message) {
  viewer->loop.post([viewer, part, bytes = bytes_of(message)] { viewer->receive(part, bytes); });
}

void turn_out(const ViewerPtr& viewer, const pb::Error& cause) {
  pb::ServerMessage message;
  *message.mutable_left() = cause;
  send_to(viewer, StreamPart::End, message);
}

void Round::send(Viewers viewers, wire::Bytes delta) {
  loop_.post([self = shared_from_this(), parcel = Parcel{std::move(viewers), std::move(delta)}] {
    self->parcels_.push_back(parcel);
    if (self->parcels_.size() == 1) self->go_on();
  });
}

void Round::finish() {
  loop_.post([self = shared_from_this()] {
    while (!self->parcels_.empty()) self->deliver_to_a_few();
  });
}

void Round::go_on() {
  for (std::size_t served = 0; served < kViewersAtOnce && !parcels_.empty();)
    served += deliver_to_a_few();
  if (!parcels_.empty()) loop_.post([self = shared_from_this()] { self->go_on(); });
}

std::size_t Round::deliver_to_a_few() {
  Parcel& parcel = parcels_.front();
  const auto left = std::span(*parcel.viewers).subspan(parcel.delivered);
  const auto few = left.first(std::min(left.size(), kViewersAtOnce));
  // The way to a socket is a chain of cache misses. They overlap while no write comes between.
  std::array<wire::Channel*, kViewersAtOnce> idle{};
  std::ranges::transform(few, idle.begin(), &Viewer::idle_channel);

  std::size_t sent_bytes = 0;
  for (std::size_t index = 0; index < few.size(); ++index) {
    if (idle[index] != nullptr && idle[index]->write_at_once(*parcel.delta))
      sent_bytes += parcel.delta->size();
    else
      few[index]->receive(StreamPart::Delta, parcel.delta);
  }
  metrics_.add(Total::SentBytes, static_cast<double>(sent_bytes));
  parcel.delivered += few.size();
  if (few.size() == left.size()) parcels_.pop_front();
  return few.size();
}

}  // namespace borough::server
