#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/metro/traffic/traffic.hpp"

// Traffic as it is stored: by tile and side, never by id, and without what can be derived.
namespace borough::metro {

struct CarRecord {
  Trip trip{};
  int lane = 0, pos = 0, halt_at = 0;
  std::uint16_t speed = 0;
  Turn turn{};
  Movement crossing{};
  std::uint8_t stalled = 0, waited = 0;
  bool cleared = false, blocked = false, parks = false, parked = false, any_lane = false;
};

struct LinkRecord {
  Side side{};
  Measures measures{};
  std::vector<CarRecord> cars{};
};

struct JunctionRecord {
  TilePos pos{};
  bool awake = false;
  Signal signal{};
  Tally tally{};
  std::vector<LinkRecord> links{};
};

struct TrafficRecord {
  Tick now = 0;
  std::uint32_t last_id = 0;
  int pace = 0;
  Totals totals{};
  std::vector<JunctionRecord> junctions{};
  std::vector<Trip> joining{};
  std::vector<Walker> walkers{};
};

TrafficRecord record_of(const Traffic& traffic);
// Into new traffic on the same tiles. False if the record holds what could not have happened.
bool restore(Traffic& traffic, TrafficRecord record);

// The first of the invariants that is broken, if any: no overlap, no crossing paths, nobody let
// in against a red light, and no vehicle lost.
std::optional<std::string_view> audit(const Traffic& traffic);

constexpr bool in_range(std::int64_t value, std::int64_t last) {
  return value >= 0 && value <= last;
}
// Far beyond any real city, and far from where a sum could overflow.
constexpr bool is_count(std::int64_t value) { return in_range(value, std::int64_t{1} << 50); }

}  // namespace borough::metro
