#include "server/net/seat.hpp"

#include <utility>

namespace borough::server {
namespace {

OrError<Layers> layers_in(const OrError<LiveCity*>& awake, const pb::Subscription& view) {
  return awake ? (*awake)->layers_for(view) : std::unexpected(awake.error());
}

}  // namespace

Seat::Seat(wire::Loop& its_loop, Standing standing, pb::CityEntry joined, Shard& shard,
           std::weak_ptr<Outbox> outbox, std::function<void()> lost)
    : Viewer(its_loop, std::move(standing)),
      city(std::move(joined)),
      shard_(shard),
      outbox_(std::move(outbox)),
      lost_(std::move(lost)) {}

void Seat::take(const pb::Subscription& view, wire::Clock::time_point looked_up_at,
                const Answer& answer, wire::Task outdated) {
  shard_.visit(city.id(),
               [seat = shared_from_this(), view, looked_up_at, answer,
                outdated = std::move(outdated)](const OrError<LiveCity*>& awake) mutable {
                 if (awake && looked_up_at <= (*awake)->standings_changed_at()) {
                   seat->loop.post(std::move(outdated));
                   return;
                 }
                 const auto layers = layers_in(awake, view);
                 if (!layers) {
                   seat->loop.post([seat] { seat->lose(); });
                   answer(std::unexpected(layers.error()));
                   return;
                 }
                 (*awake)->add_viewer(seat, *layers);
                 pb::CityEntry entry = seat->city;
                 entry.set_role(seat->who.role);
                 (*awake)->describe(entry);
                 answer(reply_with(&pb::Reply::mutable_joined, std::move(entry)));
               });
}

void Seat::adjust(const pb::Request& request, const Answer& answer) {
  if (request.has_resync()) keyframe_promised_ = true;
  shard_.visit(city.id(),
               [seat = shared_from_this(), request, answer](const OrError<LiveCity*>& awake) {
                 const auto layers = layers_in(awake, request.view());
                 if (!layers) {
                   answer(std::unexpected(layers.error()));
                   return;
                 }
                 if (request.has_view())
                   (*awake)->change_layers(seat, *layers);
                 else
                   (*awake)->resync(seat);
                 answer(done());
               });
}

void Seat::catch_up() {
  if (flow_ != Flow::Behind) return;
  flow_ = Flow::AwaitingKeyframe;
  shard_.visit(city.id(), [seat = shared_from_this()](const OrError<LiveCity*>& awake) {
    if (awake) (*awake)->resync(seat);
  });
}

void Seat::leave() {
  outbox_.reset();
  shard_.visit(city.id(), [seat = shared_from_this()](const OrError<LiveCity*>& awake) {
    if (awake) (*awake)->remove_viewer(seat);
  });
}

void Seat::receive(StreamPart part, const wire::Bytes& message) {
  const auto outbox = outbox_.lock();
  if (!outbox) return;
  if (part == StreamPart::End) {
    outbox->send(message);
    lose();
  } else if (part == StreamPart::Delta) {
    if (flow_ == Flow::Streaming && !outbox->send_delta(message)) flow_ = Flow::Behind;
  } else if (std::exchange(keyframe_promised_, false) || !outbox->full()) {
    flow_ = Flow::Streaming;
    outbox->send(message);
  } else {
    flow_ = Flow::Behind;
  }
}

wire::Channel* Seat::idle_channel() const {
  const auto outbox = outbox_.lock();
  return outbox && flow_ == Flow::Streaming ? outbox->idle_channel() : nullptr;
}

void Seat::lose() {
  if (!std::exchange(outbox_, {}).expired()) lost_();
}

}  // namespace borough::server
