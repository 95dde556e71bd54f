#pragma once

#include "client/desktop/art/palette.hpp"
#include "client/desktop/art/sculptor.hpp"

// Parts that many models share.
namespace borough::art {

// Heights of what lies on the ground, so that the tiles of a road join up over each other.
inline constexpr double kLotLevel = 0.002, kRoadLevel = 0.005, kPaintLevel = 0.008;

constexpr double storeys(int count) { return count * double{kStorey}; }

// Visits the middles of so many equal parts of a stretch.
void spaced(double from, double to, int count, auto&& visit) {
  for (int index = 0; index < count; ++index) visit(from + (to - from) * (index + 0.5) / count);
}
// Visits with a sculptor for each of the four sides, turned so that the side is its south.
void on_each_side(const Sculptor& s, Rect rect, auto&& visit) {
  for (int turns = 0; turns < 4; ++turns) {
    const bool across = turns % 2 != 0;
    visit(s.at({rect.x(), rect.y()}, turns), (across ? rect.depth() : rect.width()) / 2,
          (across ? rect.width() : rect.depth()) / 2);
  }
}

// A plot's ground, with a pavement around it.
void lot(const Sculptor& s, double side, const Material& ground);

void tree(const Sculptor& s, Point foot, double size = 1);
void conifer(const Sculptor& s, Point foot, double size = 1);
// Evenly along a line.
void trees(const Sculptor& s, Point from, Point to, int count, double size = 0.85);
void flower_bed(const Sculptor& s, Rect rect);
void pool(const Sculptor& s, Rect rect, double z = kRoadLevel);
// One row of bays along x.
void car_park(const Sculptor& s, Rect rect);
void lorry(const Sculptor& s, Rgb cab, Rgb body);
void containers(const Sculptor& s, Point corner, int columns, int rows, int most_high);

// A flat roof behind a parapet.
void parapet(const Sculptor& s, Rect rect, double z, Rgb trim, Rgb deck);
void roof_clutter(const Sculptor& s, Rect rect, double z);
void water_tank(const Sculptor& s, Point foot);
void aerial(const Sculptor& s, Point foot, double height);
void helipad(const Sculptor& s, Point centre, double radius, Rgb colour);
// The sign for radiation, lying flat.
void trefoil(const Sculptor& s);
void flag(const Sculptor& s, Point foot, double height, Rgb colour);
// Walls and a flat roof. Returns the roof's height.
double block(const Sculptor& s, Rect rect, double bottom, int floors, const Material& walls,
             Rgb trim, Rgb deck);
// Over a door in a wall that faces south.
void porch(const Sculptor& s, double x, double y, Rgb colour);

void chimney(const Sculptor& s, Point foot, double radius, double top, Rgb colour, Plume plume);
void tank(const Sculptor& s, Point foot, double radius, double top, Rgb colour);
void heap(const Sculptor& s, Point foot, double radius, Rgb colour);

}  // namespace borough::art
