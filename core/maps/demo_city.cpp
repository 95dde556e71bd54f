#include "core/maps/maps.hpp"
#include "core/maps/town.hpp"

namespace borough {
namespace {

using maps::Town;
using maps::Wealth;

TileMap river_mouth() {
  return maps::Landscape()
      .lake({{98, 102}, 34, 27})
      .lake({{17, 57}, 4, 3})
      .river(Brush::Large, {{44, -3},
                            {45, 6},
                            {50, 13},
                            {57, 18},
                            {62, 24},
                            {63, 30},
                            {63, 40},
                            {64, 46},
                            {63, 54},
                            {64, 61},
                            {68, 69},
                            {76, 77},
                            {88, 86},
                            {96, 102}})
      .with_shores();
}

void build_downtown(Town& town) {
  town.blocks({33, 29}, Wealth::Comfortable, {"hrr RC CR", "rHo Rc CR"});
  town.blocks({33, 36}, Wealth::Rich, {"rRc CC CC", "+PR CC CC"});
  town.blocks({33, 43}, Wealth::Rich, {"RR CC CCC", "oR *C C*C", "rF RC CCC"});
  town.blocks({33, 53}, Wealth::Comfortable, {"rRc RC CR", "hor Rc oR"});
  town.blocks({40, 60}, Wealth::Comfortable, {"rc RrR", "hP rcr"});
  town.park({{58, 30}, {59, 66}});
}

void build_east_bank(Town& town) {
  town.blocks({70, 29}, Wealth::Comfortable, {"RR rch", "Cc r+h"});
  town.blocks({70, 36}, Wealth::Rich, {"CC RR", "CC cH"});
  town.blocks({70, 43}, Wealth::Comfortable, {"CC RRc", "C* RPr"});
  town.blocks({70, 50}, Wealth::Comfortable, {"CR cr", "RF cr"});
  town.blocks({77, 57}, Wealth::Modest, {"rcc", "ror"});
  town.place("stadium", {86, 52});
  town.line("road", {{87, 50}, {90, 50}, {90, 57}, {87, 57}});
  town.park({{85, 51}, {89, 56}});
  town.park({{85, 37}, {90, 42}});
  town.park({{67, 30}, {69, 57}});
  town.line("road", {{57, 36}, {70, 36}});
  town.line("road", {{57, 50}, {70, 50}});
}

void build_docks(Town& town) {
  town.blocks({96, 43}, Wealth::Modest, {"iI II Ii", "PI II II"});
  town.blocks({96, 50}, Wealth::Modest, {"III III", "IIi FII"});
  town.blocks({96, 57}, Wealth::Modest, {"II II II", "Ii II Ii"});
  town.line("road", {{87, 43}, {96, 43}});
  town.line("road", {{90, 57}, {96, 57}});
  town.line("road", {{87, 64}, {87, 68}, {110, 68}, {110, 64}});
  town.place("seaport", {93, 70});
  town.place("seaport", {99, 70});
  town.place("coal", {112, 66});
  town.place("coal", {112, 70});
  town.place("nuclear", {113, 29});
  town.place("nuclear", {113, 33});
  town.place("airport", {100, 34});
  town.line("road", {{87, 32}, {110, 32}, {110, 43}});
}

void build_suburbs(Town& town) {
  town.line("road", {{47, 75}, {47, 80}, {38, 80}, {38, 99}});
  town.line("road", {{27, 48}, {27, 52}});
  town.lane(Wealth::Comfortable, {{33, 36}, {25, 36}, {25, 41}, {19, 41}, {19, 48}, {33, 48}});
  town.lane(Wealth::Rich, {{27, 48}, {27, 58}, {29, 58}, {29, 66}, {40, 66}});
  town.lane(Wealth::Comfortable, {{47, 67}, {47, 75}, {55, 75}, {55, 72}, {57, 72}, {57, 67}});
  town.lane(Wealth::Modest, {{77, 29}, {77, 21}, {72, 21}, {72, 14}, {84, 14}, {84, 29}});
  town.lane(Wealth::Comfortable, {{36, 29}, {36, 21}, {47, 21}, {47, 29}});
}

}  // namespace

CityFile demo_city() {
  Town town(river_mouth());
  town.line("rail", {{0, 22}, {22, 22}, {22, 26}, {93, 26}, {93, 66}, {107, 66}});
  town.line("rail", {{93, 26}, {93, 18}, {104, 18}, {104, 0}});
  build_downtown(town);
  build_east_bank(town);
  build_docks(town);
  build_suburbs(town);
  return town.finish(1950, 25000,
                     {{{22, 52}, 15, 17},
                      {{8, 8}, 16, 9},
                      {{42, 19}, 10, 8},
                      {{76, 17}, 14, 11},
                      {{52, 75}, 13, 9},
                      {{8, 90}, 15, 11},
                      {{114, 10}, 8, 11},
                      {{92, 38}, 4, 14},
                      {{35, 62}, 7, 7},
                      {{76, 65}, 7, 7}});
}

}  // namespace borough
