#include "proto/codec/overlay.hpp"

#include <algorithm>
#include <vector>

#include "core/formats/bits.hpp"
#include "proto/codec/compression.hpp"

namespace borough::codec {
namespace {

constexpr int kMaxOverlayValue = 255;
constexpr int kShadeStep = 8;

std::uint8_t level_of(std::uint8_t value, int step) {
  return static_cast<std::uint8_t>((value + step / 2) / step);
}

}  // namespace

OverlayLevels::OverlayLevels(const Grid<std::uint8_t>& values, OverlayScale scale)
    : step_(scale >= OverlayScale::Categories ? 1 : kShadeStep), levels_(values) {
  for (std::uint8_t& cell : levels_.cells()) cell = level_of(cell, step_);
}

OverlayLevels::OverlayLevels(const pb::OverlayUpdate& update, Size size)
    : step_(static_cast<int>(std::min<std::uint32_t>(update.step(), kMaxOverlayValue))),
      levels_(size) {
  const std::string levels = decompress(update.levels(), levels_.cells().size());
  if (levels.size() != levels_.cells().size()) throw Malformed("an overlay has too few blocks");
  std::ranges::copy(levels, levels_.cells().begin());
}

Grid<std::uint8_t> OverlayLevels::values() const {
  Grid<std::uint8_t> values = levels_;
  for (std::uint8_t& cell : values.cells())
    cell = static_cast<std::uint8_t>(std::min(cell * step_, kMaxOverlayValue));
  return values;
}

pb::OverlayUpdate OverlayLevels::encode_all() const {
  pb::OverlayUpdate update;
  update.set_step(step_);
  update.set_levels(compress(std::string(levels_.cells().begin(), levels_.cells().end())));
  return update;
}

std::optional<pb::OverlayUpdate> OverlayLevels::encode_changes(const Grid<std::uint8_t>& values) {
  const auto levels = levels_.cells();
  std::vector<int> changed;
  for (int index = 0; index < std::ssize(levels); ++index)
    if (level_of(values.cells()[index], step_) != levels[index]) changed.push_back(index);
  if (changed.empty()) return std::nullopt;

  BitWriter out;
  out.number(static_cast<int>(changed.size()));
  int last = -1;
  for (const int index : changed) {
    out.number(index - std::exchange(last, index) - 1);
    const std::uint8_t level = level_of(values.cells()[index], step_);
    out.signed_number(level - std::exchange(levels[index], level));
  }
  pb::OverlayUpdate update;
  update.set_changes(out.finish());
  return update;
}

void OverlayLevels::apply_changes(const pb::OverlayUpdate& update) {
  BitReader in(update.changes());
  int index = -1;
  for (int left = in.number(); left > 0; --left) {
    index = in.index_after(index, levels_.size().area());
    std::uint8_t& level = levels_.cells()[index];
    level = static_cast<std::uint8_t>(level + in.signed_number());
  }
}

}  // namespace borough::codec
