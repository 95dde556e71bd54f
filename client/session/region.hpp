#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "client/session/requests.hpp"
#include "core/city/borders.hpp"

namespace borough::client {

// In the order of Side.
inline constexpr std::array kEdgeNames{"north", "east", "south", "west"};

// One owner's consent. A link is two of these, which face each other; one alone is an offer.
struct Border {
  std::string city{};
  Side side{};
  std::string neighbour{};
  bool agreed = false;
  std::optional<BorderFlow> flow{};  // Once the city has run since the link was made or reset.
  bool operator==(const Border&) const = default;
};

struct Region {
  // The one asked about is first. One that we may not see has no role, and only an id and a name.
  std::vector<CityEntry> cities{};
  std::vector<Border> borders{};  // Between those cities alone.

  const CityEntry& city(const std::string& id) const;
  // The other owner's consent, if it is given.
  const Border* facing(const Border& border) const;
};

}  // namespace borough::client
