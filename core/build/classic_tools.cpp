#include "core/build/classic_tools.hpp"

#include "core/world/tile_ids.hpp"

namespace borough {

const std::vector<ToolSpec>& classic_tools() {
  using enum DragShape;
  constexpr ToolAction kBuilding = ToolAction::Building;
  static const std::vector<ToolSpec> tools{
      {"bulldoze", "Bulldozer", ToolAction::Bulldoze, Area, 1, 6},
      {"road", "Road", ToolAction::Road, Line, 10, 50},
      {"rail", "Railway", ToolAction::Rail, Line, 20, 100},
      {"wire", "Power line", ToolAction::Wire, Line, 5, 25},
      {"park", "Park", ToolAction::Park, Area, 10},
      {"trees", "Trees", ToolAction::Park, Area, 10, 0, tiles::kForest},
      {"mast", "Network mast", ToolAction::Mast, None, 100},
      {"residential", "Residential zone", kBuilding, Area, 100, 0, tiles::kEmptyResidential},
      {"commercial", "Commercial zone", kBuilding, Area, 100, 0, tiles::kEmptyCommercial},
      {"industrial", "Industrial zone", kBuilding, Area, 100, 0, tiles::kEmptyIndustrial},
      {"police", "Police station", kBuilding, None, 500, 0, tiles::kPoliceStation},
      {"fire", "Fire station", kBuilding, None, 500, 0, tiles::kFireStation},
      {"coal", "Coal plant", kBuilding, None, 3000, 0, tiles::kCoalPlant},
      {"nuclear", "Nuclear plant", kBuilding, None, 5000, 0, tiles::kNuclearPlant},
      {"stadium", "Stadium", kBuilding, None, 5000, 0, tiles::kStadium},
      {"seaport", "Seaport", kBuilding, None, 3000, 0, tiles::kSeaport},
      {"airport", "Airport", kBuilding, None, 10000, 0, tiles::kAirport},
  };
  return tools;
}

}  // namespace borough
