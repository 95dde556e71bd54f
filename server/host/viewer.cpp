#include "server/host/viewer.hpp"

#include <limits>
#include <utility>

namespace borough::server {
namespace {

constexpr std::size_t kViewersAtOnce = 256;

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
    if (self->parcels_.size() == 1) self->deliver(kViewersAtOnce);
  });
}

void Round::finish() {
  loop_.post(
      [self = shared_from_this()] { self->deliver(std::numeric_limits<std::size_t>::max()); });
}

void Round::deliver(std::size_t at_most) {
  for (; at_most > 0 && !parcels_.empty(); --at_most) {
    Parcel& parcel = parcels_.front();
    (*parcel.viewers)[parcel.delivered]->receive(StreamPart::Delta, parcel.delta);
    if (++parcel.delivered == parcel.viewers->size()) parcels_.pop_front();
  }
  if (!parcels_.empty()) loop_.post([self = shared_from_this()] { self->deliver(kViewersAtOnce); });
}

}  // namespace borough::server
