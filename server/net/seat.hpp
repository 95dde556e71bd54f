#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "server/host/shard.hpp"
#include "server/net/outbox.hpp"
#include "server/net/replies.hpp"

namespace borough::server {

// A conversation's place in a city that runs here: it passes the city's stream to the outbox, and
// skips to a keyframe when that is full. Use it on the conversation's loop.
class Seat final : public Viewer, public std::enable_shared_from_this<Seat> {
 public:
  Seat(wire::Loop& its_loop, Standing standing, pb::CityEntry joined, Shard& shard,
       std::weak_ptr<Outbox> outbox, std::function<void()> lost);

  // Answers a join. But if a standing in the city has changed since this one was looked up, it
  // calls `outdated` instead.
  void take(const pb::Subscription& view, wire::Clock::time_point looked_up_at,
            const Answer& answer, wire::Task outdated);
  // Answers a view or a resync.
  void adjust(const pb::Request& request, const Answer& answer);
  // Call it when the outbox has drained.
  void catch_up();
  // Nothing more is sent, and `lost` is not called.
  void leave();

  void receive(StreamPart part, const wire::Bytes& message) override;
  wire::Channel* idle_channel() const override;

  const pb::CityEntry city;

 private:
  enum class Flow : std::uint8_t { Streaming, Behind, AwaitingKeyframe };

  void lose();

  Shard& shard_;
  std::weak_ptr<Outbox> outbox_;  // Empty once it is left.
  std::function<void()> lost_;    // The city has refused the viewer, or turned it out.
  Flow flow_ = Flow::AwaitingKeyframe;
  bool keyframe_promised_ = true;  // It must come before a reply, however full the outbox.
};

}  // namespace borough::server
