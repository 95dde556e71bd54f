#include "core/rule_sets/portable.hpp"

#include <gmock/gmock.h>

#include "core/formats/borough_file.hpp"
#include "core/formats/city_link.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "core/snapshot/snapshot.pb.h"
#include "core/world/catalogue.hpp"
#include "core/world/hash.hpp"
#include "core/world/random.hpp"
#include "core/world/streets.hpp"
#include "tests/core/rule_sets/trial.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

using testing::HasSubstr;
using CityPtr = std::unique_ptr<Simulation>;

std::string fixture(const std::string& name) {
  return read_file(source_dir() / "tests/core/rule_sets/fixtures" / name);
}

CityPtr opened(const std::string& file, const RuleSet* rules = nullptr) {
  auto city = found_or_open(rules, {.file = file});
  if (!city) throw std::runtime_error(city.error());
  return std::move(city->founded.city);
}

std::int64_t figure(const Simulation& city, std::string_view name) {
  return city.figures().at(index_by_name(city.rules().figures, name).value());
}

std::string exported(const Simulation& city, std::string_view format,
                     const std::string& name = "Leeds") {
  return export_city(city, name, format).value();
}

TEST(BoroughFiles, KeepEverythingUnderEveryRuleSet) {
  for (const RuleSet* rules : rule_sets()) {
    const CityPtr first = played(*rules);
    const auto second = found_or_open(nullptr, {.file = exported(*first, "borough")});
    EXPECT_EQ(second.value().name, "Leeds");
    for (Simulation* city : {first.get(), second->founded.city.get()}) city->advance(100);
    EXPECT_TRUE(first->save() == second->founded.city->save()) << rules->description().name;
    EXPECT_THAT(rules->description().export_formats, testing::Contains("borough"));
  }
}

TEST(BoroughFiles, AndLinksOfAClassicCityOpenAsMetroButNotTheOtherWayRound) {
  const RuleSet* classic = find_rule_set("classic");
  const CityPtr city =
      classic->found({.start = "demo", .funds = 1234, .settings = {{"disasters", 0}}}).value().city;
  for (const char* format : {"borough", "link"}) {
    const CityPtr metro = opened(exported(*city, format), find_rule_set("metro"));
    EXPECT_EQ(metro->rules().name, "metro");
    for (const char* name : {"funds", "month", "disasters"})
      EXPECT_EQ(figure(*metro, name), figure(*city, name)) << name;
    EXPECT_GT(figure(*metro, "workers"), 1000);
    EXPECT_THAT(found_or_open(classic, {.file = exported(*metro, format)}).error(),
                HasSubstr("has the metro rules"));
  }
}

TEST(BoroughFiles, TakeOtherFundsAndSettingsButNotOtherRulesOrLand) {
  const std::string file = fixture("town-1.borough");
  const CityPtr city = found_or_open(nullptr, {.file = file, .funds = 7, .settings = {{"tax", 3}}})
                           .value()
                           .founded.city;
  EXPECT_EQ(figure(*city, "funds"), 7);
  EXPECT_EQ(figure(*city, "tax"), 3);
  EXPECT_THAT(found_or_open(find_rule_set("classic"), {.file = file}).error(),
              HasSubstr("has the town rules"));
  EXPECT_THAT(found_or_open(nullptr, {.flat = true, .file = file}).error(),
              HasSubstr("its own map"));
  EXPECT_THAT(
      found_or_open(nullptr, {.file = write_borough_file({"chess", "A", ""}).value()}).error(),
      HasSubstr("rules"));
  EXPECT_THAT(export_city(*city, "A", "cty").error(), HasSubstr(".borough"));
}

TEST(Links, BringBackTheCityUnderEveryRuleSet) {
  for (const RuleSet* rules : rule_sets()) {
    const CityPtr first = played(*rules);
    const CityPtr second = opened(exported(*first, "link"));
    EXPECT_EQ(second->rules().name, rules->description().name);
    for (const char* name : {"funds", "month", "tax"})
      EXPECT_EQ(figure(*second, name), figure(*first, name));
    EXPECT_EQ(read_city_link(exported(*second, "link"))->sketch.map,
              read_city_link(exported(*first, "link"))->sketch.map);
    EXPECT_EQ(second->sketch(SketchOf::City).layers, first->sketch(SketchOf::City).layers);
  }
}

TEST(Links, ToAMapHoldOnlyTerrainUnderEveryRuleSet) {
  for (const RuleSet* rules : rule_sets()) {
    const std::string link = exported(*played(*rules), "map-link");
    EXPECT_THAT(link, testing::StartsWith("borough:map/"));
    const CityPtr city = opened(link);
    EXPECT_EQ(figure(*city, "tax"), 7);
    EXPECT_THAT(city->tiles().ids(), testing::Contains(tiles::kWater));
    EXPECT_LE(std::ranges::max(city->tiles().ids()), tiles::kWoods.last);
  }
  EXPECT_THAT(found_or_open(find_rule_set("classic"), {.file = fixture("town-1.map-link")}).error(),
              HasSubstr("16 x 16"));
}

TEST(Links, ToATownBringBackAllButTheLedgerAndPlayOnAlike) {
  const CityPtr first = opened(fixture("town-1.borough"));
  const CityPtr second = opened(exported(*first, "link"));
  EXPECT_THAT(second->ledger(), testing::IsEmpty());
  for (const char* action : {"next_month", "next_month", "restart"}) {
    EXPECT_EQ(second->tiles(), first->tiles());
    EXPECT_EQ(second->figures(), first->figures());
    EXPECT_TRUE(first->apply(ActCommand{action}) && second->apply(ActCommand{action}));
  }
  EXPECT_EQ(second->tiles(), first->tiles());
}

TEST(Links, ToATownAreAtMost400CharactersHoweverItIsBuilt) {
  const std::array ground{tiles::kDirt, tiles::kWater, tiles::kForest, tiles::kParks.first};
  const CityPtr metropolis = opened(fixture("town-1.borough"));
  Random random(3);
  std::string latin;
  std::string hangul;
  for (int letter = 0; letter < 60; ++letter) {
    latin += static_cast<char>(random.between(' ', '~'));
    hangul += std::array{"가", "힣", "서", " "}[random.below(4)];
  }
  EXPECT_LE(exported(*metropolis, "link", hangul).size(), 400U);
  for (int round = 0; round < 50; ++round) {
    Sketch noise = metropolis->sketch(SketchOf::City);
    noise.figures[0] = kMaxStartingFunds;
    whole({16, 16}).for_each([&](TilePos pos) {
      const int pick = random.below(17);
      noise.map.set(pos, fresh(pick < 4 ? ground[pick] : tiles::kTownBuildings.first + (pick - 4)));
    });
    EXPECT_LE(city_link({"town", latin, noise}).size(), 400U);
  }
}

TEST(Links, ToHaightAreAtMost5000CharactersAndKeepItsPeople) {
  BOROUGH_REQUIRE_REFERENCE();
  const CityPtr haight = opened(read_file(*reference_dir() / "cities/haight.cty"));
  for (int round = 0; round < 2; ++round) {
    const std::string link = exported(*haight, "link", "Haight-Ashbury");
    EXPECT_LE(link.size(), 5000U);
    if (round == 0) {
      EXPECT_EQ(figure(*opened(link), "population"), figure(*haight, "population"));
    }
    haight->advance(8000);
  }
}

TEST(Links, WithTilesOrFiguresThatTheRulesLackAreRefused) {
  for (const RuleSet* rules : rule_sets()) {
    const Sketch sound = played(*rules)->sketch(SketchOf::City);
    const auto opens = [&](const Sketch& sketch) {
      return found_or_open(nullptr, {.file = city_link({rules->description().name, "A", sketch})})
          .has_value();
    };
    Sketch foreign = sound;
    foreign.map.set({0, 0}, fresh(tiles::kTownPlant));
    foreign.map.set({0, 1}, fresh(tiles::kCoalPlant));
    Sketch rich = sound;
    rich.figures[0] = std::numeric_limits<std::int64_t>::max();
    EXPECT_TRUE(opens(sound));
    EXPECT_FALSE(opens(foreign) || opens(rich) || opens({.map = sound.map}) ||
                 opens({.map = TileMap({3, 3}), .figures = sound.figures}));
  }
}

TEST(Fixtures, AlwaysOpenAsTheyDid) {
  struct Fixture {
    std::string name;
    std::int64_t population, funds;
    std::uint64_t tile_hash;
  };
  for (const Fixture& each : std::vector<Fixture>{
           {"town-1.link", 1000, 3931, 4749487538299948717U},
           {"town-1.borough", 1000, 3931, 4749487538299948717U},
           {"town-1.map-link", 0, 2500, 5613113451632885077U},
           {"classic-1.link", 71760, 26138, 10837868388470249143U},
           {"classic-1.borough", 72220, 26138, 13853129562760534662U},
           {"metro-1.link", 8900, 19460, 1235457249460080344U},
           {"metro-2.borough", 9060, 19460, 13542517368546838031U},
       }) {
    const CityPtr city = opened(fixture(each.name));
    std::string ids;
    for (const TileId id : city->tiles().ids()) ids += std::to_string(number_of(id)) + ",";
    EXPECT_EQ(figure(*city, "population"), each.population) << each.name;
    EXPECT_EQ(figure(*city, "funds"), each.funds) << each.name;
    EXPECT_EQ(hash_of(std::as_bytes(std::span(ids))), each.tile_hash) << each.name;
  }
}

TEST(Fixtures, OfMetroKeepTheirClassesOfRoad) {
  for (const char* name : {"metro-1.link", "metro-2.borough"}) {
    const CityPtr city = opened(fixture(name));
    const StreetLayer streets =
        city->overlay(index_by_name(city->rules().overlays, kStreetsOverlay).value());
    EXPECT_EQ(street_at(streets, {84, 5}).road, RoadClass::Boulevard) << name;
    EXPECT_EQ(street_at(streets, {98, 5}).road, RoadClass::Wide) << name;
  }
}

bool is_refused_or_harmless(const RuleSet& rules, const snapshot::Snapshot& state) {
  const auto loaded = rules.load(state.SerializeAsString());
  return loaded ? survives_hosting(**loaded, 40) : !loaded.error().empty();
}

TEST(HostileSnapshots, WithAnyValueAtAnExtremeAreRefusedOrHarmless) {
  using Small = std::numeric_limits<std::int32_t>;
  using Large = std::numeric_limits<std::int64_t>;
  for (const RuleSet* rules : rule_sets()) {
    snapshot::Snapshot state;
    ASSERT_TRUE(state.ParseFromString(troubled(*rules)->save()));
    for (auto& field : *state.mutable_fields()) {
      // A long field is a grid or a list, whose values are all of one kind.
      const int count = field.values_size() > 70 ? 2 : field.values_size();
      for (int index = 0; index < count; ++index) {
        const std::int64_t sound = field.values(index);
        for (const std::int64_t value :
             std::array<std::int64_t, 3>{Small::max(), Small::min(), Large::max()}) {
          field.set_values(index, value);
          EXPECT_TRUE(is_refused_or_harmless(*rules, state)) << field.name() << index;
        }
        field.set_values(index, sound);
      }
    }
  }
}

}  // namespace
}  // namespace borough::test
