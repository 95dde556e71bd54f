#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "proto/session.pb.h"
#include "proto/wire/channel.hpp"
#include "proto/wire/loop.hpp"
#include "server/access/players.hpp"
#include "server/telemetry/metrics.hpp"

namespace borough::server {

enum class StreamPart : std::uint8_t { Keyframe, Delta, End };

// A connection in a city. One whose standing changes is turned out, and joins again.
class Viewer {
 public:
  Viewer(wire::Loop& its_loop, Standing standing) : loop(its_loop), who(std::move(standing)) {}
  virtual ~Viewer() = default;

  // Called on the viewer's loop.
  virtual void receive(StreamPart part, const wire::Bytes& message) = 0;
  // Where the next delta may go instead, if it needs no queue.
  virtual wire::Channel* idle_channel() const { return nullptr; }

  wire::Loop& loop;
  const Standing who;
};
using ViewerPtr = std::shared_ptr<Viewer>;

wire::Bytes bytes_of(const pb::ServerMessage& message);
void send_to(const ViewerPtr& viewer, StreamPart part, const pb::ServerMessage& message);
// Ends the viewer's stream.
void turn_out(const ViewerPtr& viewer, const pb::Error& cause);

// Takes a city's deltas round its viewers on one loop, in order. Writing to thousands of sockets
// takes longer than a frame, so after every few dozen it lets the loop run what is due.
class Round : public std::enable_shared_from_this<Round> {
 public:
  using Viewers = std::shared_ptr<const std::vector<ViewerPtr>>;

  Round(wire::Loop& loop, Metrics& metrics) : loop_(loop), metrics_(metrics) {}

  // Both from any thread.
  void send(Viewers viewers, wire::Bytes delta);
  // So that whatever is posted to the loop next comes after every delta so far.
  void finish();

 private:
  struct Parcel {
    Viewers viewers;
    wire::Bytes delta;
    std::size_t delivered = 0;
  };

  void go_on();
  // Returns the count of viewers.
  std::size_t deliver_to_a_few();

  wire::Loop& loop_;
  Metrics& metrics_;
  std::deque<Parcel> parcels_;
};

}  // namespace borough::server
