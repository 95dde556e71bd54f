#pragma once

#include <optional>

#include "client/desktop/art/course.hpp"
#include "client/desktop/art/look.hpp"
#include "client/desktop/art/sculptor.hpp"
#include "core/city/street_life.hpp"
#include "core/world/streets.hpp"

// A function for each subject, which adds its shapes to an empty model.
namespace borough::art {

// grounds.cpp
// Part of a letter that lies flat and is two units tall.
void pen_stroke(const Sculptor& s, std::initializer_list<Point> points, Rgb colour);
void forest(const Sculptor& s, int trees);
void park(const Sculptor& s, int variant);
void fountain(const Sculptor& s);
void rubble(const Sculptor& s, Rgb stone);
void radiation(const Sculptor& s);
void plot(const Sculptor& s, Building zone, Sides border);
void zone_badge(const Sculptor& s, Building zone);
void green(const Sculptor& s, bool middle);
void wing(const Sculptor& s, Building building, int level);
void ruin(const Sculptor& s, Building building);

// ways.cpp
void ways(const Sculptor& s, Sides road_sides, Sides rail, Sides slanted, int variant);
void wires(const Sculptor& s, Sides sides, Sides ends, WireGround ground);
void road_bridge(const Sculptor& s, Sides landings, BridgePart part, std::optional<RoadClass> road);
void rail_bridge(const Sculptor& s, Sides landings);
// At the south edge of a road so wide, which runs from west to east.
void street_lamp(const Sculptor& s, double half_width, double height, Rgb light);
void mast(const Sculptor& s);
void track(const Sculptor& s, Sides sides, Sides slanted, bool ballasted);
// A strip beside a course, between two distances to its right.
void ribbon(const Sculptor& s, const Course& course, int steps, Vec2 edges, double z,
            const Material& material, Vec2 stretch = {0, 1});

// streets.cpp
void street(const Sculptor& s, Look look);

// road_users.cpp
void vehicle(const Sculptor& s, VehicleKind kind, int make, int frame);

// homes.cpp
void house(const Sculptor& s, int wealth);
void residential(const Sculptor& s, int wealth, int level, int variant);
void landmark(const Sculptor& s, int variant);

// town.cpp
void town_plot(const Sculptor& s, Building zone);
void town_building(const Sculptor& s, Building building, int level);

// workplaces.cpp
void commercial(const Sculptor& s, int wealth, int level, int variant);
void industrial(const Sculptor& s, int wealth, int level, int variant);

// civic.cpp
void hospital(const Sculptor& s);
void church(const Sculptor& s);
void fire_station(const Sculptor& s);
void police_station(const Sculptor& s);
void stadium(const Sculptor& s, bool full);

// works.cpp
void coal_plant(const Sculptor& s);
void nuclear_plant(const Sculptor& s);
void seaport(const Sculptor& s);
void airport(const Sculptor& s);

// vehicles.cpp: each heads east.
void car(const Sculptor& s, int make);
void rail_car(const Sculptor& s, bool engine);
void ship(const Sculptor& s);
void plane(const Sculptor& s);
void helicopter(const Sculptor& s, int frame);
void monster(const Sculptor& s, int frame);
void flame(const Sculptor& s, int frame);
void bulldozer(const Sculptor& s);

}  // namespace borough::art
