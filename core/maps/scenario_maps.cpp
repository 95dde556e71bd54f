#include "core/maps/maps.hpp"
#include "core/maps/town.hpp"

namespace borough {

using maps::Landscape;
using maps::Town;
using maps::Wealth;

CityFile lowwater_map() {
  Town town(Landscape()
                .river(Brush::Large, {{-3, 58},
                                      {12, 56},
                                      {24, 51},
                                      {40, 50},
                                      {60, 49},
                                      {80, 50},
                                      {96, 51},
                                      {108, 46},
                                      {122, 44}})
                .river(Brush::Small, {{60, 49}, {60, 30}, {59, 20}, {53, 10}, {52, -3}})
                .with_shores());
  town.blocks({25, 30}, Wealth::Modest, {"hhh rr rr cr", "hr. r+ .R Rc"});
  town.blocks({25, 37}, Wealth::Modest, {"hrr Rc cC Cc", "rrr RR cc CC"});
  town.blocks({64, 30}, Wealth::Poor, {"rr r.r ii", "Rc Hrr iI"});
  town.blocks({64, 37}, Wealth::Poor, {"cC RRc II Ii", "Cc .Rc II II"});
  town.blocks({32, 56}, Wealth::Poor, {"rr RRc cc RRr II II", "hr r.r Rc rF. Ii II"});
  town.blocks({39, 63}, Wealth::Poor, {"hhr rr r.r Ii iI", "hhh hr rrc iI I."});
  town.line("road", {{56, 37}, {64, 37}});
  town.line("road", {{49, 44}, {49, 56}});
  town.line("road", {{81, 44}, {81, 56}});
  town.place("coal", {89, 57});
  town.place("coal", {89, 61});
  town.place("coal", {93, 57});
  town.place("coal", {90, 33});
  return town.finish(
      1927, 20000,
      {{{14, 20}, 16, 14}, {{88, 12}, 20, 10}, {{20, 82}, 18, 12}, {{104, 84}, 14, 12}});
}

CityFile ashford_map() {
  Town town(
      Landscape()
          .river(Brush::Small,
                 {{72, -3}, {70, 10}, {63, 20}, {61, 30}, {61, 66}, {58, 76}, {48, 86}, {45, 102}})
          .lake({{68, 13}, 5, 4})
          .with_shores());
  town.blocks({26, 29}, Wealth::Poor, {"hrrr rRc II", "hr.r rRc II"});
  town.blocks({23, 36}, Wealth::Poor, {"hrrRR R.c II", "hr+rR Rcc II"});
  town.blocks({23, 43}, Wealth::Modest, {"r.rRR cCc Ii", "hrrRR cCF .I"});
  town.blocks({26, 50}, Wealth::Poor, {"rrRR RRc II", "hr.r rRc II"});
  town.blocks({39, 57}, Wealth::Poor, {"rrr Ii", "h.r II"});
  town.blocks({65, 29}, Wealth::Poor, {"II cRrr", "II .Rrh"});
  town.blocks({65, 36}, Wealth::Poor, {"II cRRrh", "Ii cHR.r"});
  town.blocks({65, 43}, Wealth::Poor, {"I. CcRrr", "II ccRrh"});
  town.blocks({65, 50}, Wealth::Poor, {"II cR.r", "II rRrh"});
  town.line("road", {{56, 36}, {65, 36}});
  town.line("road", {{56, 50}, {65, 50}});
  town.line("rail", {{0, 70}, {30, 70}, {30, 67}, {78, 67}, {78, 60}, {119, 60}});
  town.place("coal", {67, 59});
  town.place("coal", {71, 59});
  town.place("coal", {53, 25});
  town.place("coal", {49, 25});
  return town.finish(
      1908, 10000,
      {{{14, 14}, 18, 14}, {{100, 18}, 18, 14}, {{88, 86}, 24, 11}, {{12, 88}, 12, 9}});
}

CityFile ringway_map() {
  Town town(Landscape().lake({{8, 94}, 20, 14}).lake({{104, 12}, 6, 4}).with_shores());
  town.blocks({32, 27}, Wealth::Modest, {"RRRR RRRR RRRR RRRR", "RRRR RoRR RRoR RRRR"});
  town.blocks({32, 34}, Wealth::Comfortable, {"RRPR RRRR RRRR RPRR", "RRRR RRHR R+RR RRRR"});
  town.blocks({32, 41}, Wealth::Comfortable, {"cccc CCCC CCCC cccc", "ccFc CC*C CPCC cccc"});
  town.blocks({32, 48}, Wealth::Comfortable, {"RRRR CCCC CCCC RRRR", "RRPR RRRR RRRR RFRR"});
  town.blocks({32, 55}, Wealth::Modest, {"RRRR RRRR RRPR RRRR", "oooo oooo oooo oooo"});
  town.blocks({32, 62}, Wealth::Modest, {"IIII IIII IIII IIII", "IIII IIPI IIII IIII"});
  town.blocks({45, 69}, Wealth::Modest, {"IIII IIII", "IIII IIII"});
  town.line("road", {{29, 24}, {87, 24}, {87, 79}, {29, 79}, {29, 24}});
  for (const int y : {34, 48, 62}) town.line("road", {{29, y}, {87, y}});
  town.line("road", {{58, 0}, {58, 99}});
  town.place("stadium", {89, 42});
  town.place("airport", {75, 71});
  town.place("seaport", {20, 77});
  town.place("nuclear", {35, 71});
  town.place("nuclear", {39, 71});
  town.place("coal", {24, 77});
  return town.finish(1974, 20000, {{{12, 20}, 14, 18}, {{104, 14}, 16, 12}, {{104, 80}, 13, 16}});
}

}  // namespace borough
