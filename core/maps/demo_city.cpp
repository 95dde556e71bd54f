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

// Shops face the apartments across most streets: a short trip lays no traffic, and so no smog.
void build_downtown(Town& town) {
  town.blocks({33, 29}, Wealth::Comfortable, {"Hrc RC RC", "ocR cR CR"});
  town.blocks({33, 36}, Wealth::Rich, {"+Rc RC CC", "cPR CR CC"});
  town.blocks({33, 43}, Wealth::Rich, {"Rc RC CCR", "oR *R C*C", "FR CC RCC"});
  town.blocks({33, 53}, Wealth::Comfortable, {"cRc RC RC", "+oR cH oR"});
  town.blocks({40, 60}, Wealth::Comfortable, {"cR RcR", "+P o+F"});
  town.park({{58, 30}, {59, 66}});
}

void build_east_bank(Town& town) {
  town.blocks({70, 29}, Wealth::Comfortable, {"RF +oH", "CR cRc"});
  town.blocks({70, 36}, Wealth::Rich, {"RC Rc", "CR cH"});
  town.blocks({70, 43}, Wealth::Comfortable, {"RC RcR", "C* RP+"});
  town.blocks({70, 50}, Wealth::Comfortable, {"RC cR", "RF Rc"});
  town.blocks({77, 57}, Wealth::Modest, {"cRc", "roH"});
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
  town.line("road", {{47, 76}, {47, 82}, {38, 82}, {38, 99}});
  town.line("road", {{26, 47}, {26, 53}});
  town.place("fire", {31, 41});
  town.place("police", {31, 45});
  town.place("fire", {79, 24});
  town.lane('h', Wealth::Comfortable, {{33, 36}, {21, 36}, {21, 47}, {33, 47}});
  town.park({{22, 37}, {32, 46}});
  town.lane('h', Wealth::Rich, {{26, 53}, {26, 69}, {36, 69}, {36, 60}});
  town.lane('h', Wealth::Comfortable, {{43, 67}, {43, 76}, {57, 76}, {57, 67}});
  town.lane('h', Wealth::Modest, {{77, 29}, {77, 22}, {71, 22}, {71, 11}, {86, 11}, {86, 29}});
  town.lane('h', Wealth::Comfortable,
            {{36, 29}, {36, 22}, {32, 22}, {32, 15}, {43, 15}, {43, 21}, {48, 21}, {48, 29}});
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
                     {{{22, 50}, 13, 21},
                      {{8, 8}, 16, 9},
                      {{38, 18}, 12, 9},
                      {{76, 17}, 14, 11},
                      {{52, 75}, 13, 9},
                      {{8, 90}, 15, 11},
                      {{114, 10}, 8, 11},
                      {{92, 38}, 4, 14},
                      {{35, 62}, 7, 7},
                      {{76, 65}, 7, 7}});
}

}  // namespace borough
