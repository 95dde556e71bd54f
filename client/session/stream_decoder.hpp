#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/session/replica.hpp"
#include "client/session/requests.hpp"
#include "proto/city.pb.h"
#include "proto/codec/overlay.hpp"

namespace borough::client {

// Keeps a Replica from a city's stream. At a bad message it throws codec::Malformed, and the
// replica is then still safe to draw.
class StreamDecoder {
 public:
  const Replica& replica() const { return replica_; }
  // False until a keyframe, and again once a delta shows that the replica is not the server's.
  bool in_step() const { return in_step_; }

  // Other layers are dropped from the replica, and ignored from now on.
  void keep_only(const Subscription& view);

  Changes apply(const pb::Keyframe& keyframe, std::span<const RulesDescription> known_rules);
  Changes apply(const pb::Delta& delta);

 private:
  bool wants_overlay(std::size_t index) const;
  void apply_layers(const auto& message, Changes& changes);
  void apply_overlay(const pb::OverlayUpdate& update, Changes& changes);

  Replica replica_;
  Subscription view_;
  std::vector<std::optional<codec::OverlayLevels>> levels_;
  std::uint64_t epoch_ = 0, sequence_ = 0;
  bool in_step_ = false;
};

}  // namespace borough::client
