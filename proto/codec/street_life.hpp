#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "core/city/street_life.hpp"

namespace borough::codec {

// As changes from what the viewer has, or whole if that is null.
std::string encode_street_life(const StreetLife* before, const StreetLife& after);
StreetLife decode_street_life(std::string_view bytes, const StreetLife& before, Size map);

// The server's end of the stream of one area. It is asked ten times a second, and leaves out
// updates that would take it over 2 bytes a vehicle for each asking, as at fast-forward.
class StreetLifeFeed {
 public:
  explicit StreetLifeFeed(StreetLife life) : sent_(std::move(life)) {}

  std::string whole() const { return encode_street_life(nullptr, sent_); }
  // Empty if there is nothing to send yet.
  std::string changes(const std::function<StreetLife()>& look);

 private:
  StreetLife sent_;
  std::size_t debt_ = 0;
};

}  // namespace borough::codec
