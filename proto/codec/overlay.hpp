#pragma once

#include <cstdint>
#include <optional>

#include "core/city/description.hpp"
#include "core/world/grid.hpp"
#include "proto/city.pb.h"

namespace borough::codec {

// An overlay as it is streamed: rounded, because changes that no eye sees would be most of the
// stream. Both ends keep one.
class OverlayLevels {
 public:
  OverlayLevels(const Grid<std::uint8_t>& values, OverlayScale scale);
  // From an update with every level.
  OverlayLevels(const pb::OverlayUpdate& update, Size size);

  Grid<std::uint8_t> values() const;

  // The caller sets the index of these.
  pb::OverlayUpdate encode_all() const;
  std::optional<pb::OverlayUpdate> encode_changes(const Grid<std::uint8_t>& values);

  void apply_changes(const pb::OverlayUpdate& update);

 private:
  int step_;
  Grid<std::uint8_t> levels_;
};

}  // namespace borough::codec
