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
  town.blocks({32, 30}, Wealth::Modest, {"hch cr rc", "r.c +r c."});
  town.blocks({32, 37}, Wealth::Modest, {"hcr Rc RC", "crc RR CR"});
  town.blocks({64, 30}, Wealth::Poor, {"rc r.c ii", "cR Hco iI"});
  town.blocks({64, 37}, Wealth::Poor, {"RC Rco II Ii", "CR .Ro II II"});
  town.blocks({39, 56}, Wealth::Poor, {"RcR cR RcR oI II", "r.c Rc rF. oI II"});
  town.blocks({39, 63}, Wealth::Poor, {"hcr cr c.r oi iI", "hhc rH rc+ oI I."});
  town.line("road", {{56, 37}, {64, 37}});
  town.line("road", {{49, 44}, {49, 56}});
  town.line("road", {{80, 44}, {80, 56}});
  town.place("coal", {82, 65});
  town.place("coal", {82, 69});
  town.place("coal", {90, 33});
  return town.finish(
      1927, 20000,
      {{{16, 22}, 14, 14}, {{80, 16}, 20, 9}, {{26, 78}, 16, 12}, {{104, 84}, 14, 12}});
}

CityFile ashford_map() {
  Town town(
      Landscape()
          .river(Brush::Small,
                 {{72, -3}, {70, 10}, {63, 20}, {61, 30}, {61, 66}, {58, 76}, {48, 86}, {45, 102}})
          .lake({{68, 13}, 5, 4})
          .with_shores());
  town.blocks({26, 29}, Wealth::Poor, {"hcrc rcr cr", "rc.r cRc R."});
  town.blocks({26, 36}, Wealth::Poor, {"crcR c.R cR", "+RcR RcR Rc"});
  town.blocks({26, 43}, Wealth::Modest, {"c.Rc RCR CR", "rcRH cRF .R"});
  town.blocks({26, 50}, Wealth::Poor, {"hrcR RcR cR", "hc.c r+c Hc"});
  town.blocks({39, 57}, Wealth::Poor, {"rcr c.", "h.c rc"});
  town.blocks({65, 29}, Wealth::Poor, {"II IiI", "iI I.I"});
  town.blocks({65, 36}, Wealth::Poor, {"II III", "Ii IiI"});
  town.blocks({65, 43}, Wealth::Poor, {"I. III", "II iI."});
  town.blocks({65, 50}, Wealth::Poor, {"II IIi", "II F.I"});
  town.line("road", {{56, 36}, {65, 36}});
  town.line("road", {{56, 50}, {65, 50}});
  town.line("rail", {{0, 70}, {30, 70}, {30, 67}, {78, 67}, {78, 60}, {119, 60}});
  town.place("stadium", {36, 59});
  town.place("seaport", {66, 59});
  town.place("coal", {84, 35});
  town.place("coal", {84, 39});
  town.place("coal", {84, 47});
  town.place("coal", {84, 51});
  return town.finish(
      1952, 5000, {{{20, 36}, 8, 22}, {{44, 22}, 12, 6}, {{100, 14}, 16, 12}, {{88, 86}, 24, 11}});
}

// The works are a long drive from anything, and smog cannot drive them away as it does residents.
CityFile ringway_map() {
  Town town(Landscape().lake({{112, 98}, 26, 24}).lake({{14, 12}, 6, 4}).with_shores());
  town.blocks({41, 22}, Wealth::Comfortable, {"RRRR RRRRR RRRR", "RRRR RR*RR RRRR"});
  town.blocks({41, 29}, Wealth::Comfortable, {"RRRR RRRRR RRRR", "oRRR RRRRR RRRo"});
  town.line("road", {{41, 36}, {33, 36}, {33, 47}, {37, 47}});
  town.line("road", {{83, 36}, {89, 36}, {89, 47}, {85, 47}});
  town.line("road", {{54, 36}, {54, 39}, {45, 39}, {45, 43}});
  town.line("road", {{70, 36}, {70, 39}, {77, 39}, {77, 43}});
  town.blocks({45, 43}, Wealth::Comfortable, {"CFCPC CPCFC"});
  town.blocks({37, 47}, Wealth::Modest, {"I I I + I I I H I I I I"});
  town.blocks({37, 51}, Wealth::Modest, {"H I I I I I I I I I + I"});
  town.blocks({37, 55}, Wealth::Modest, {"I F I I I H I I I F I I"});
  town.blocks({37, 59}, Wealth::Modest, {"I + I I I I I I + I I H"});
  town.blocks({45, 63}, Wealth::Modest, {"I H I I I I I I"});
  town.place("stadium", {41, 65});
  town.place("airport", {79, 65});
  town.place("seaport", {87, 73});
  town.place("nuclear", {54, 69});
  town.place("nuclear", {58, 69});
  town.line("wire", {{80, 70}, {80, 74}, {86, 74}});
  // Spare lines, lest one fire darken the works and so clear the roads.
  for (const int y : {24, 32, 49, 57, 61}) town.line("wire", {{43, y}, {80, y}});
  for (const int x : {43, 51, 67, 79}) town.line("wire", {{x, 24}, {x, 65}});
  town.park({{33, 19}, {89, 46}});
  return town.finish(1974, 20000,
                     {{{27, 30}, 7, 14}, {{60, 12}, 30, 5}, {{96, 32}, 7, 14}, {{12, 76}, 12, 16}});
}

}  // namespace borough
