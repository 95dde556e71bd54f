#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/city/reports.hpp"
#include "core/classic/city.hpp"
#include "core/metro/clock.hpp"
#include "core/metro/dispatch.hpp"
#include "core/metro/jam_log.hpp"
#include "core/metro/region/region.hpp"
#include "core/metro/traffic/traffic.hpp"
#include "core/metro/transit.hpp"
#include "core/metro/workforce/workforce.hpp"

// The rules of docs/rules/metro.md, whose numbers (V1, M1, ...) the comments cite.
namespace borough::metro {

// A classic city with real people and traffic in it. It stays where it is made, since its base
// points to it.
struct City final : classic::Agents {
  // The layer is of the same size as the land.
  City(classic::City classic_city, StreetLayer layer);
  ~City() override = default;
  City(const City&) = delete;
  City& operator=(const City&) = delete;

  // Half a second of traffic.
  void move_agents();
  void tick() override;
  classic::Outlook outlook(TilePos centre) const override;
  bool leaves_to_engines(TilePos fire) const override { return is_near_a_road(*this, fire); }
  classic::NextDoor next_door() const override;

  classic::City base;
  StreetLayer streets;
  Traffic roads, rails;
  Dispatch dispatch;
  Transit transit;
  Workforce workforce;
  Region region;
  std::int64_t trips_put_off = 0;  // Because the road outside was full.

  // Not saved.
  int extra_upkeep = 0;          // In halves of a classic road's.
  std::vector<Notice> warnings;  // Until they are read.
  JamLog jams;
};

// Brings the lanes up to date with the land, and with these tiles of the layer.
void follow_changes(City& city, std::vector<TilePos> restyled = {});

// It takes the place of an unread one on the same subject.
void warn(City& city, std::string_view subject, std::string_view text, TilePos where);

void set_street(City& city, TilePos pos, Street street);

}  // namespace borough::metro
