#include "client/session/stream_decoder.hpp"

#include <algorithm>

#include "proto/codec/convert.hpp"
#include "proto/codec/protocol.hpp"
#include "proto/codec/street_life.hpp"
#include "proto/codec/view.hpp"

namespace borough::client {
namespace {

// A short message could otherwise ask for any amount of work and memory.
constexpr std::size_t kMaxOverlays = 64;

}  // namespace

bool StreamDecoder::wants_overlay(std::size_t index) const {
  return view_.all_overlays ||
         std::ranges::count(view_.overlays, replica_.rules.overlays[index].name) > 0;
}

void StreamDecoder::keep_only(const Subscription& view) {
  view_ = view;
  if (!view_.movers) replica_.movers.clear();
  for (std::size_t index = 0; index < levels_.size(); ++index) {
    if (wants_overlay(index)) continue;
    levels_[index].reset();
    replica_.overlays[index].reset();
  }
}

void StreamDecoder::apply_layers(const auto& message, Changes& changes) {
  if (message.overlays().size() > std::ssize(levels_))
    throw codec::Malformed("there are more overlays than the rules have");
  for (const pb::OverlayUpdate& update : message.overlays()) apply_overlay(update, changes);
  changes.movers = message.has_movers() && view_.movers;
  if (changes.movers) replica_.movers = codec::from_pb(message.movers());
  changes.street_life = !message.street_life().empty();
  if (changes.street_life)
    replica_.street_life = codec::decode_street_life(message.street_life(), replica_.street_life,
                                                     replica_.tiles.size());
  for (const pb::Notice& notice : message.notices())
    codec::keep_recent(replica_.notices, codec::from_pb(notice));
}

void StreamDecoder::apply_overlay(const pb::OverlayUpdate& update, Changes& changes) {
  const std::size_t index = update.index();
  if (index >= levels_.size()) throw codec::Malformed("an update names no overlay");
  if (!wants_overlay(index)) return;
  auto& levels = levels_[index];
  if (update.has_levels())
    levels = codec::OverlayLevels(
        update, replica_.tiles.size().in_blocks(replica_.rules.overlays[index].block_side));
  else if (levels)
    levels->apply_changes(update);
  else
    return;  // It was dropped and asked for again, and is on its way whole.
  replica_.overlays[index] = levels->values();
  changes.overlays.push_back(index);
}

Changes StreamDecoder::apply(const pb::Keyframe& keyframe,
                             std::span<const RulesDescription> known_rules) {
  const auto rules = std::ranges::find(known_rules, keyframe.rules(), &RulesDescription::name);
  if (rules == known_rules.end() || rules->overlays.size() > kMaxOverlays ||
      std::ssize(rules->figures) != keyframe.figures_size())
    throw codec::Malformed("a keyframe does not fit the server's rules");

  // Built aside: the owner has not been told of a new size until this returns.
  StreamDecoder next;
  next.view_ = view_;
  next.replica_ = {.rules = *rules,
                   .tiles = codec::unpack_tiles(keyframe.tiles()),
                   .figures = {keyframe.figures().begin(), keyframe.figures().end()}};
  if (codec::view_hash(next.replica_.tiles, next.replica_.figures) != keyframe.view_hash())
    throw codec::Malformed("a keyframe does not match its hash");
  next.replica_.overlays.resize(rules->overlays.size());
  next.levels_.resize(rules->overlays.size());
  Changes changes{.everything = true, .figures = true};
  next.apply_layers(keyframe, changes);
  next.epoch_ = keyframe.epoch();
  next.sequence_ = keyframe.sequence();
  next.in_step_ = true;
  *this = std::move(next);
  return changes;
}

Changes StreamDecoder::apply(const pb::Delta& delta) {
  if (codec::changes_view(delta)) ++sequence_;
  in_step_ = in_step_ && delta.epoch() == epoch_ && delta.sequence() == sequence_;
  if (!in_step_) return {};

  Changes changes{.tiles = codec::apply_tile_changes(delta, replica_.tiles),
                  .figures = !delta.figures().empty()};
  codec::apply_figure_changes(delta, replica_.figures);
  apply_layers(delta, changes);
  for (const pb::Notice& notice : delta.notices())
    changes.notices.push_back(codec::from_pb(notice));
  if (delta.has_view_hash())
    in_step_ = codec::view_hash(replica_.tiles, replica_.figures) == delta.view_hash();
  return changes;
}

}  // namespace borough::client
