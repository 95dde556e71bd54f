#include "client/desktop/art/gallery.hpp"

#include "client/desktop/art/subjects.hpp"

namespace borough::art {
namespace {

void sculpt(const Sculptor& s, Look look) {
  const auto building = static_cast<Building>(look.form);
  const auto low_sides = static_cast<Sides>(look.form & 15);
  const auto high_sides = static_cast<Sides>(look.form >> 4);
  switch (look.subject) {
    case Subject::Nothing: break;
    case Subject::Forest: forest(s, look.form); break;
    case Subject::Park: park(s, look.variant); break;
    case Subject::Fountain: fountain(s); break;
    case Subject::Mast: mast(s); break;
    case Subject::Rubble: rubble(s, 0xbcae98); break;
    case Subject::Embers: rubble(s, 0x4a3c38); break;
    case Subject::Radiation: radiation(s); break;
    case Subject::Ways: ways(s, low_sides, high_sides, look.detail, look.variant); break;
    case Subject::Wires: wires(s, low_sides, high_sides, WireGround{look.detail}); break;
    case Subject::Street: street(s, look); break;
    case Subject::RoadBridge:
      road_bridge(s, look.form, BridgePart{look.detail},
                  look.variant == 0 ? std::nullopt
                                    : std::optional(static_cast<RoadClass>(look.variant - 1)));
      break;
    case Subject::RailBridge: rail_bridge(s, look.form); break;
    case Subject::Plot: plot(s, building, look.detail); break;
    case Subject::Green: green(s, look.form != 0); break;
    case Subject::House: house(s, look.form); break;
    case Subject::Wing: wing(s, building, look.detail); break;
    case Subject::TownPlot: town_plot(s, building); break;
    case Subject::TownBuilding: town_building(s, building, look.detail); break;
    case Subject::Ruin: ruin(s, building); break;
    case Subject::Residential: residential(s, look.form, look.detail, look.variant); break;
    case Subject::Commercial: commercial(s, look.form, look.detail, look.variant); break;
    case Subject::Industrial: industrial(s, look.form, look.detail, look.variant); break;
    case Subject::Hospital: hospital(s); break;
    case Subject::Church: church(s); break;
    case Subject::FireStation: fire_station(s); break;
    case Subject::PoliceStation: police_station(s); break;
    case Subject::Seaport: seaport(s); break;
    case Subject::CoalPlant: coal_plant(s); break;
    case Subject::NuclearPlant: nuclear_plant(s); break;
    case Subject::Stadium: stadium(s, look.form != 0); break;
    case Subject::Airport: airport(s); break;
    case Subject::Landmark: landmark(s, look.variant); break;
    case Subject::Car: car(s, look.variant); break;
    case Subject::Vehicle: vehicle(s, VehicleKind{look.form}, look.variant, look.detail); break;
    case Subject::Engine: rail_car(s, true); break;
    case Subject::Carriage: rail_car(s, false); break;
    case Subject::Ship: ship(s); break;
    case Subject::Plane: plane(s); break;
    case Subject::Helicopter: helicopter(s, look.form); break;
    case Subject::Monster: monster(s, look.form); break;
    case Subject::Flame: flame(s, look.form); break;
    case Subject::Bulldozer: bulldozer(s); break;
    case Subject::ZoneBadge: zone_badge(s, building); break;
  }
}

}  // namespace

const Model& Gallery::model_of(Look look) {
  auto [entry, is_new] = models_.try_emplace(look.model_key());
  if (is_new) {
    Dice dice(scatter(static_cast<int>(look.model_key())));
    sculpt(Sculptor(entry->second, dice), look);
    entry->second.measure();
  }
  return entry->second;
}

}  // namespace borough::art
