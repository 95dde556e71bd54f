#include "core/maps/maps.hpp"
#include "core/maps/town.hpp"

namespace borough {

using maps::Wealth;

CityFile elmfield_map() {
  maps::Town town(maps::Landscape()
                      .lake({{36, 46}, 13, 9})
                      .river(Brush::Small, {{36, 46}, {46, 32}, {62, 22}, {90, 16}, {122, 18}})
                      .with_shores());
  town.blocks({77, 51}, Wealth::Comfortable, {"hr ro rr or", "+r oR rH ro"});
  town.blocks({77, 58}, Wealth::Rich, {"ro r* Ro or", "hr or Fo r+"});
  town.blocks({77, 65}, Wealth::Comfortable, {"ho Pr or ro", "oh ro rR or"});
  town.blocks({77, 72}, Wealth::Modest, {"hr ro or ho", "ho or ro Fh"});
  for (const int y : {58, 72}) town.line("road", {{105, y}, {119, y}});
  for (const int x : {84, 98}) town.line("road", {{x, 79}, {x, 99}});
  town.line("road", {{105, 51}, {105, 34}});
  town.line("rail", {{72, 49}, {119, 49}});
  town.place("nuclear", {107, 35});
  town.place("stadium", {107, 64});
  town.lane('h', Wealth::Rich, {{77, 58}, {62, 58}, {62, 66}});
  town.lane('h', Wealth::Comfortable, {{84, 51}, {84, 40}, {98, 40}, {98, 51}});
  return town.finish(1965, 20000,
                     {{{14, 16}, 18, 14},
                      {{22, 76}, 20, 16},
                      {{56, 56}, 10, 10},
                      {{84, 36}, 12, 7},
                      {{66, 86}, 12, 9},
                      {{110, 88}, 8, 10},
                      {{70, 7}, 22, 6}});
}

CityFile kingsferry_map() {
  maps::Town town(maps::Landscape()
                      .lake({{100, 62}, 32, 46})
                      .river(Brush::Small, {{-3, 18}, {24, 20}, {48, 28}, {66, 40}, {90, 48}})
                      .with_shores());
  town.blocks({12, 51}, Wealth::Rich, {"oC CC oR Ro", "Pc C* Co rH"});
  town.blocks({12, 58}, Wealth::Rich, {"cC oC cR or", "oc CF o+ Ro"});
  town.blocks({12, 72}, Wealth::Modest, {"iI Ii iI", "Fi iI Pi"});
  for (const int y : {58, 72}) town.line("road", {{0, y}, {12, y}});
  for (const int x : {12, 26, 33}) town.line("road", {{x, 65}, {x, 72}});
  town.line("road", {{33, 79}, {46, 79}});
  town.line("rail", {{0, 49}, {44, 49}});
  town.place("nuclear", {42, 81});
  town.place("airport", {20, 81});
  town.park({{13, 66}, {39, 71}});
  town.lane('h', Wealth::Rich, {{40, 51}, {52, 51}, {52, 65}, {40, 65}});
  return town.finish(1965, 20000,
                     {{{20, 6}, 22, 7},
                      {{62, 12}, 16, 11},
                      {{8, 92}, 13, 7},
                      {{24, 37}, 18, 7},
                      {{58, 58}, 7, 14}});
}

CityFile forgewick_map() {
  maps::Town town(maps::Landscape()
                      .lake({{92, 93}, 44, 42})
                      .river(Brush::Large, {{-3, 44}, {20, 50}, {40, 62}, {62, 78}})
                      .with_shores());
  town.blocks({77, 10}, Wealth::Modest, {"cc oC co Fi", "Po ii oi Ii"});
  town.blocks({77, 17}, Wealth::Modest, {"iI Ii iI i.", "Fi .I Ii .i"});
  for (const int x : {84, 98}) town.line("road", {{x, 0}, {x, 10}});
  town.line("road", {{98, 24}, {98, 41}, {84, 41}, {84, 24}});
  town.place("seaport", {89, 43});
  town.place("coal", {100, 30});
  town.place("coal", {100, 35});
  town.lane('h', Wealth::Modest, {{77, 17}, {56, 17}, {56, 26}});
  return town.finish(1965, 20000,
                     {{{18, 16}, 20, 14}, {{14, 82}, 16, 14}, {{58, 34}, 10, 8}, {{113, 8}, 6, 9}});
}

}  // namespace borough
