#include "server/host/audience.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"

namespace borough::server {
namespace {

constexpr std::uint64_t kDeltasPerHash = 50;

}  // namespace

OrError<Layers> with_street_life(Layers layers, const pb::Subscription& subscription, Size map) {
  if (!subscription.has_street_life()) return layers;
  const TileRect area = TileRect::spanning(codec::from_pb(subscription.street_life().first()),
                                           codec::from_pb(subscription.street_life().last()))
                            .clipped_to(map);
  if (!is_small_enough_to_watch(area))
    return refuse(
        pb::Error::OUT_OF_RANGE,
        fmt::format("vehicles are streamed for at most {0} x {0} tiles", kMaxWatchedSide));
  layers.street_life = {area.first, area.last};
  return layers;
}

Audience::Audience(const Simulation& city, std::int64_t epoch, std::vector<Notice> recent_notices,
                   Metrics& metrics)
    : city_(city),
      metrics_(metrics),
      epoch_(epoch),
      tiles_(city.tiles(), city.column_editions()),
      figures_(city.figures()),
      step_figure_(index_by_name(city.rules().figures, "step").value()),
      overlays_(city.rules().overlays.size()),
      movers_(city.movers()),
      recent_notices_(std::move(recent_notices)) {}

std::vector<ViewerPtr> Audience::foremost(std::size_t count) const {
  std::vector<ViewerPtr> first;
  std::copy_n(builders_.begin(), std::min(count, builders_.size()), std::back_inserter(first));
  for (auto next = viewers_.begin(); next != viewers_.end() && first.size() < count; ++next)
    if (!builders_.contains(next->first)) first.push_back(next->first);
  return first;
}

void Audience::add(const ViewerPtr& viewer, const Layers& layers) {
  // An overlay that nobody follows is not kept up to date.
  for (const std::size_t index : layers.overlays)
    if (overlays_[index].viewers++ == 0)
      overlays_[index] = {{{city_.overlay(index), city_.rules().overlays[index].scale}}, {}, 1};

  const bool is_known = viewers_.contains(viewer);
  remove(viewer);
  if (layers.street_life && !feeds_.contains(layers))
    feeds_.emplace(layers, street_life_in(layers));
  if (is_known) {
    pb::ServerMessage message = empty_delta();
    pb::Delta& delta = *message.mutable_delta();
    for (const std::size_t index : layers.overlays) *delta.add_overlays() = whole_overlay(index);
    if (layers.movers) *delta.mutable_movers() = codec::to_pb(movers_);
    if (layers.street_life) delta.set_street_life(feeds_.at(layers).whole());
    send_in_turn(viewer, StreamPart::Delta, message);
  }

  viewers_[viewer] = layers;
  if (auto& round = rounds_[&viewer->loop]; !round)
    round = std::make_shared<Round>(viewer->loop, metrics_);
  Group& group = groups_[layers][&viewer->loop];
  group.viewers.insert(viewer);
  group.shared.reset();
  if (viewer->who.role >= pb::BUILDER) builders_.insert(viewer);
}

void Audience::remove(const ViewerPtr& viewer) {
  const auto removed = viewers_.extract(viewer);
  if (!removed) return;
  const Layers& layers = removed.mapped();
  for (const std::size_t index : layers.overlays) --overlays_[index].viewers;
  builders_.erase(viewer);

  auto& by_loop = groups_[layers];
  Group& group = by_loop[&viewer->loop];
  group.viewers.erase(viewer);
  group.shared.reset();
  if (group.viewers.empty()) by_loop.erase(&viewer->loop);
  if (!by_loop.empty()) return;
  groups_.erase(layers);
  feeds_.erase(layers);
}

void Audience::send_keyframe(const ViewerPtr& viewer, bool is_new) {
  if (!view_keyframe_) {
    pb::Keyframe& view = view_keyframe_.emplace();
    view.set_epoch(epoch_);
    view.set_sequence(sequence_);
    view.set_rules(city_.rules().name);
    *view.mutable_tiles() = codec::pack_tiles(tiles_.view());
    view.mutable_figures()->Assign(figures_.begin(), figures_.end());
    view.set_view_hash(codec::view_hash(tiles_.view(), figures_));
  }
  pb::ServerMessage message;
  pb::Keyframe& keyframe = *message.mutable_keyframe() = *view_keyframe_;
  const Layers& layers = viewers_.at(viewer);
  for (const std::size_t index : layers.overlays) *keyframe.add_overlays() = whole_overlay(index);
  if (layers.movers) *keyframe.mutable_movers() = codec::to_pb(movers_);
  if (layers.street_life) keyframe.set_street_life(feeds_.at(layers).whole());
  for (const Notice& notice : recent_notices_) *keyframe.add_notices() = codec::to_pb(notice);
  if (is_new)
    send_to(viewer, StreamPart::Keyframe, message);
  else
    send_in_turn(viewer, StreamPart::Keyframe, message);
}

void Audience::send_in_turn(const ViewerPtr& viewer, StreamPart part,
                            const pb::ServerMessage& message) {
  rounds_.at(&viewer->loop)->finish();
  send_to(viewer, part, message);
}

void Audience::broadcast(const std::vector<Notice>& notices, Extras extras) {
  pb::ServerMessage common = empty_delta();
  const bool for_all =
      encode_view_changes(*common.mutable_delta(), extras.steps) || !notices.empty();
  for (const Notice& notice : notices) {
    *common.mutable_delta()->add_notices() = codec::to_pb(notice);
    codec::keep_recent(recent_notices_, notice);
  }
  const auto overlay_changes = encode_overlay_changes(extras.overlays);
  const bool moved = std::exchange(movers_, city_.movers()) != movers_;

  for (auto& [layers, by_loop] : groups_) {
    pb::ServerMessage message = common;
    pb::Delta& delta = *message.mutable_delta();
    for (const auto& [index, update] : overlay_changes)
      if (layers.overlays.contains(index)) *delta.add_overlays() = update;
    if (moved && layers.movers) *delta.mutable_movers() = codec::to_pb(movers_);
    if (layers.street_life)
      delta.set_street_life(feeds_.at(layers).changes([&] { return street_life_in(layers); }));
    if (!for_all && delta.overlays().empty() && !delta.has_movers() && delta.street_life().empty())
      continue;

    const wire::Bytes bytes = bytes_of(message);
    for (auto& [loop, group] : by_loop) send_to_group(loop, group, bytes);
  }
}

void Audience::tell_company(const pb::ServerMessage& message) {
  const wire::Bytes bytes = bytes_of(message);
  for (auto& [layers, by_loop] : groups_)
    for (auto& [loop, group] : by_loop)
      if (layers.company) send_to_group(loop, group, bytes);
}

void Audience::send_to_group(wire::Loop* loop, Group& group, const wire::Bytes& bytes) {
  if (!group.shared)
    group.shared =
        std::make_shared<std::vector<ViewerPtr>>(group.viewers.begin(), group.viewers.end());
  rounds_.at(loop)->send(group.shared, bytes);
}

bool Audience::encode_view_changes(pb::Delta& delta, bool even_steps_alone) {
  tiles_.encode_changes(city_.tiles(), delta, city_.column_editions());
  std::vector<std::int64_t> figures = city_.figures();
  const std::int64_t step = std::exchange(figures[step_figure_], figures_[step_figure_]);
  if (even_steps_alone || codec::changes_view(delta) || figures != figures_)
    figures[step_figure_] = step;
  codec::encode_figure_changes(figures_, figures, delta);
  figures_ = std::move(figures);
  if (!codec::changes_view(delta)) return false;

  view_keyframe_.reset();
  delta.set_sequence(++sequence_);
  if (sequence_ % kDeltasPerHash == 0)
    delta.set_view_hash(codec::view_hash(tiles_.view(), figures_));
  return true;
}

StreetLife Audience::street_life_in(const Layers& layers) const {
  return city_.street_life({layers.street_life->first, layers.street_life->second});
}

// The streets are part of the map, so they go as promptly as its tiles.
std::map<std::size_t, pb::OverlayUpdate> Audience::encode_overlay_changes(bool of_all) {
  std::map<std::size_t, pb::OverlayUpdate> changes;
  for (std::size_t index = 0; index < overlays_.size(); ++index) {
    Overlay& overlay = overlays_[index];
    if (overlay.viewers == 0 ||
        (!of_all && city_.rules().overlays[index].scale != OverlayScale::Streets))
      continue;
    if (auto update = overlay.levels->encode_changes(city_.overlay(index))) {
      update->set_index(index);
      changes[index] = std::move(*update);
      overlay.whole.reset();
    }
  }
  return changes;
}

const pb::OverlayUpdate& Audience::whole_overlay(std::size_t index) {
  Overlay& overlay = overlays_[index];
  if (!overlay.whole) overlay.whole.emplace(overlay.levels->encode_all()).set_index(index);
  return *overlay.whole;
}

pb::ServerMessage Audience::empty_delta() const {
  pb::ServerMessage message;
  message.mutable_delta()->set_epoch(epoch_);
  message.mutable_delta()->set_sequence(sequence_);
  return message;
}

}  // namespace borough::server
