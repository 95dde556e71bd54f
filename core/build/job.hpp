#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/build/draft.hpp"
#include "core/city/description.hpp"
#include "core/world/streets.hpp"

namespace borough::build {

// One use of a tool, while it is worked out.
struct Job {
  const ToolSpec& tool;
  TilePos from, to;
  bool auto_bulldoze;
  Draft draft;
  const StreetLayer* streets = nullptr;
  Money cost = 0;
  std::vector<TilePos> covered{};
  std::vector<StreetEdit> restyled{};

  bool is_click() const { return from == to; }
  TileRect area_on_map() const { return TileRect::spanning(from, to).clipped_to(draft.size()); }
  void cover(TileRect area) {
    area.clipped_to(draft.size()).for_each([this](TilePos pos) { covered.push_back(pos); });
  }
};

// For each tile that auto-bulldoze takes away.
inline constexpr Money kClearingPrice = 1;

// Nothing if the job can be done.
using Objection = std::optional<Refusal>;

Objection lay_line(Job& job);
Objection place_buildings(Job& job);
Objection plant_parks(Job& job);
Objection raise_mast(Job& job);
Objection bulldoze(Job& job);
// A control or a halt.
Objection fit_street(Job& job);
// Gives the roads that are covered the class of the tool (V1).
void class_roads(Job& job);
// Works on the tiles that are covered.
Objection work_by_the_tile(Job& job);

// As "power line".
std::string in_lower_case(std::string_view label);
// As "the coal plant at 12,7".
std::string describe(const Job& job, TilePos pos);
Refusal in_the_way(const Job& job, TilePos pos, std::string_view advice = {});
Refusal no_room_in_area(const Job& job);

inline constexpr std::string_view kAdviceToClear = "bulldoze it first, or turn on auto-bulldoze";

}  // namespace borough::build
