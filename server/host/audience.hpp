#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/city/simulation.hpp"
#include "proto/codec/overlay.hpp"
#include "proto/codec/street_life.hpp"
#include "proto/codec/view.hpp"
#include "proto/session.pb.h"
#include "server/access/refusal.hpp"
#include "server/host/viewer.hpp"

namespace borough::server {

// What is streamed besides tiles, figures and notices.
struct Layers {
  std::set<std::size_t> overlays{};
  bool movers = false;
  std::optional<std::pair<TilePos, TilePos>> street_life{};  // The corners of its area.
  bool company = false;
  auto operator<=>(const Layers&) const = default;
};

// Adds the area that a subscription asks for, unless it is too large.
OrError<Layers> with_street_life(Layers layers, const pb::Subscription& subscription, Size map);

// A city's viewers, and what they were last sent. Each change is encoded once, and each loop is
// handed one message for all its viewers of the same layers.
class Audience {
 public:
  Audience(const Simulation& city, std::int64_t epoch, std::vector<Notice> recent_notices,
           Metrics& metrics);

  const std::map<ViewerPtr, Layers>& viewers() const { return viewers_; }
  const std::vector<Notice>& recent_notices() const { return recent_notices_; }
  bool has_builder() const { return !builders_.empty(); }
  // Builders before spectators.
  std::vector<ViewerPtr> foremost(std::size_t count) const;

  // A viewer may be added again, for other layers. It is sent what it lacks of them.
  void add(const ViewerPtr& viewer, const Layers& layers);
  void remove(const ViewerPtr& viewer);
  // A viewer that has just been added need not wait for the deltas that are on their way to others.
  void send_keyframe(const ViewerPtr& viewer, bool is_new);

  // Sends nothing to those for whom nothing has changed. The count of steps alone is no change,
  // unless it is asked for.
  struct Extras {
    bool overlays = false, steps = false;
  };
  void broadcast(const std::vector<Notice>& notices, Extras extras);
  // To those who follow the company.
  void tell_company(const pb::ServerMessage& message);
  // After the deltas that are on their way.
  void send_in_turn(const ViewerPtr& viewer, StreamPart part, const pb::ServerMessage& message);

 private:
  struct Group {
    std::set<ViewerPtr> viewers;
    // A copy that other loops may read, made when it is needed.
    std::shared_ptr<const std::vector<ViewerPtr>> shared;
  };
  struct Overlay {
    std::optional<codec::OverlayLevels> levels;
    std::optional<pb::OverlayUpdate> whole;  // Kept for the next to ask.
    int viewers = 0;
  };

  void send_to_group(wire::Loop* loop, Group& group, const wire::Bytes& bytes);
  bool encode_view_changes(pb::Delta& delta, bool even_steps_alone);
  std::map<std::size_t, pb::OverlayUpdate> encode_overlay_changes(bool of_all);
  StreetLife street_life_in(const Layers& layers) const;
  const pb::OverlayUpdate& whole_overlay(std::size_t index);
  pb::ServerMessage empty_delta() const;

  const Simulation& city_;
  Metrics& metrics_;
  std::int64_t epoch_;
  std::uint64_t sequence_ = 0;
  codec::TileEncoder tiles_;
  std::vector<std::int64_t> figures_;
  std::size_t step_figure_;
  std::vector<Overlay> overlays_;
  std::vector<Mover> movers_;
  std::map<Layers, codec::StreetLifeFeed> feeds_;
  std::vector<Notice> recent_notices_;
  std::optional<pb::Keyframe> view_keyframe_;  // Compressed once for all who join in one sequence.

  std::map<ViewerPtr, Layers> viewers_;
  std::map<Layers, std::map<wire::Loop*, Group>> groups_;
  std::map<wire::Loop*, std::shared_ptr<Round>> rounds_;
  std::set<ViewerPtr> builders_;
};

}  // namespace borough::server
