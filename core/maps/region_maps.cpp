#include "core/maps/maps.hpp"
#include "core/maps/town.hpp"

namespace borough {

using maps::Wealth;

CityFile elmfield_map() {
  maps::Town town(maps::Landscape()
                      .lake({{36, 46}, 13, 9})
                      .river(Brush::Small, {{36, 46}, {46, 32}, {62, 22}, {90, 16}, {122, 18}})
                      .with_shores());
  town.blocks({70, 44}, Wealth::Comfortable, {"hr rR ro Rr rh", "+r Rr rH rP ro"});
  town.blocks({70, 51}, Wealth::Rich, {"ro R* Rr oR rr", "hr rR Fo Rr r+"});
  town.blocks({70, 58}, Wealth::Comfortable, {"hh ro Rr rR or", "oh rr rR o+ rr"});
  town.blocks({77, 65}, Wealth::Modest, {"hr rr ro hh", "ho rP rr Fh"});
  for (const int y : {44, 65}) town.line("road", {{105, y}, {119, y}});
  for (const int x : {84, 98}) town.line("road", {{x, 72}, {x, 99}});
  town.line("road", {{105, 44}, {105, 30}});
  town.place("nuclear", {107, 31});
  town.place("stadium", {107, 53});
  town.lane('h', Wealth::Rich, {{70, 51}, {58, 51}, {58, 62}, {44, 62}});
  town.lane('h', Wealth::Comfortable, {{77, 44}, {77, 33}, {91, 33}, {91, 44}});
  town.lane('h', Wealth::Comfortable, {{77, 72}, {77, 81}, {64, 81}, {64, 65}, {70, 65}});
  return town.finish(1965, 20000,
                     {{{14, 16}, 18, 14},
                      {{22, 76}, 20, 16},
                      {{52, 56}, 10, 10},
                      {{84, 36}, 10, 7},
                      {{70, 88}, 12, 8},
                      {{110, 86}, 8, 10},
                      {{70, 7}, 22, 6}});
}

CityFile kingsferry_map() {
  maps::Town town(maps::Landscape()
                      .lake({{104, 62}, 30, 46})
                      .river(Brush::Small, {{-3, 18}, {24, 20}, {48, 28}, {66, 40}, {90, 48}})
                      .with_shores());
  town.blocks({12, 44}, Wealth::Rich, {"co CC Cc oR", "Pc C* CC Rr"});
  town.blocks({12, 51}, Wealth::Rich, {"cC CC oC cR", "oc CF CC Ho"});
  town.blocks({12, 58}, Wealth::Comfortable, {"oc Cc c+ ro", "c* co Pc rr"});
  for (const int y : {44, 65}) town.line("road", {{0, y}, {12, y}});
  town.line("road", {{33, 65}, {33, 78}});
  town.blocks({33, 78}, Wealth::Modest, {"ii Ii", "Fi ii"});
  town.line("road", {{47, 85}, {54, 85}});
  town.place("nuclear", {50, 87});
  town.place("airport", {14, 67});
  town.park({{41, 45}, {44, 64}});
  town.lane('h', Wealth::Rich, {{40, 51}, {50, 51}, {50, 65}, {40, 65}});
  return town.finish(1965, 20000,
                     {{{20, 6}, 22, 7}, {{62, 12}, 16, 11}, {{10, 88}, 13, 10}, {{58, 58}, 7, 14}});
}

CityFile forgewick_map() {
  maps::Town town(maps::Landscape()
                      .lake({{92, 90}, 44, 42})
                      .river(Brush::Large, {{-3, 44}, {20, 50}, {40, 62}, {62, 78}})
                      .with_shores());
  town.blocks({77, 12}, Wealth::Modest, {"iI II Ii ci", "PI Ii II iF"});
  town.blocks({77, 19}, Wealth::Modest, {"Ii I. iI Ii", "iF II Ii .i"});
  for (const int x : {84, 98}) town.line("road", {{x, 0}, {x, 12}});
  town.line("road", {{91, 26}, {91, 41}, {77, 41}, {77, 26}});
  town.place("seaport", {83, 43});
  town.place("coal", {93, 30});
  town.place("coal", {93, 35});
  town.lane('h', Wealth::Modest, {{77, 19}, {52, 19}, {52, 30}});
  return town.finish(1965, 20000,
                     {{{18, 16}, 20, 14}, {{14, 82}, 16, 14}, {{58, 34}, 10, 8}, {{113, 8}, 6, 9}});
}

}  // namespace borough
