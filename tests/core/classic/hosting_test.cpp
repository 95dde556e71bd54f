#include <filesystem>

#include "core/classic/hosting/rule_set.hpp"
#include "core/classic/hosting/snapshot.hpp"
#include "tests/core/classic/fixtures.hpp"
#include "tests/support/paths.hpp"

namespace borough::classic {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::unique_ptr<Simulation> found(const CityOptions& options) {
  return rule_set().found(options).value().city;
}

std::unique_ptr<Simulation> hosted(const City& city) {
  return rule_set().load(save_snapshot(city)).value();
}

std::int64_t figure(const Simulation& city, std::string_view name) {
  return city.figures().at(index_by_name(city.rules().figures, name).value());
}

std::string refusal_of(const CityOptions& options) {
  const auto founded = rule_set().found(options);
  return founded ? "" : founded.error();
}

TEST(Founding, ShowsADateAndNobodyBeforeTheFirstStep) {
  for (const Size size : {Size{32, 32}, Size{33, 511}, Size{512, 512}}) {
    const auto city = found({.size = size});
    EXPECT_EQ(city->tiles().size(), size);
    EXPECT_EQ(figure(*city, "population"), 0);
    EXPECT_EQ(figure(*city, "month"), 1900 * 12);
    city->advance(20 * kPhases);
    for (std::size_t i = 0; i < city->rules().overlays.size(); ++i)
      EXPECT_EQ(city->overlay(i).size(), size.in_blocks(city->rules().overlays[i].block_side));
  }
}

TEST(Founding, NamesWhatIsWrongWithTheOptions) {
  EXPECT_THAT(refusal_of({.size = Size{31, 100}}), HasSubstr("from 32 to 512"));
  EXPECT_THAT(refusal_of({.size = Size{100, 513}}), HasSubstr("100 x 513"));
  EXPECT_THAT(refusal_of({.level = 3}), HasSubstr("level"));
  EXPECT_THAT(refusal_of({.funds = -1}), HasSubstr("funds"));
  EXPECT_THAT(refusal_of({.start = "atlantis"}), HasSubstr("lowwater"));
  EXPECT_THAT(refusal_of({.start = "bern"}), HasSubstr("needs its map file"));
  EXPECT_THAT(refusal_of({.flat = true, .start = "demo"}), HasSubstr("its own map"));
  EXPECT_THAT(refusal_of({.settings = {{"tax", 21}}}), HasSubstr("from 0 to 20"));
}

TEST(Commands, ChangeNothingWhenRefused) {
  const auto city = found({.flat = true, .funds = 5});
  const std::uint64_t before = state_hash(*city);
  for (const Command& command : std::initializer_list<Command>{
           SetCommand{"speed", 6}, SetCommand{"funds", 1}, SetCommand{"tax", std::int64_t{1} << 32},
           ActCommand{"flood"}, ActCommand{"meltdown"}, ActCommand{"plague"},
           BuildCommand{"road", {1, 1}, {1, 1}}})
    EXPECT_FALSE(city->apply(command));
  EXPECT_EQ(state_hash(*city), before);
}

TEST(Commands, SetEverySettableFigureToBothEndsOfItsRange) {
  const auto city = found({.flat = true});
  for (const FigureSpec& spec : city->rules().figures) {
    for (const std::int64_t value : {spec.min, spec.max}) {
      ASSERT_EQ(city->apply(SetCommand{spec.name, value}).has_value(), spec.settable) << spec.name;
      if (spec.settable) {
        EXPECT_EQ(figure(*city, spec.name), value);
      }
    }
  }
}

TEST(Commands, HaveEffectsThatBringAnotherCopyToTheSameTiles) {
  const auto city = hosted(busy_city({64, 64}, 1));
  const auto copy = hosted(busy_city({64, 64}, 1));
  for (const Command& command : std::initializer_list<Command>{
           BuildCommand{"bulldoze", {4, 4}, {30, 12}}, ActCommand{"earthquake"}})
    copy->impose(city->apply(command).value());
  EXPECT_EQ(copy->tiles(), city->tiles());
  EXPECT_EQ(copy->figures(), city->figures());
}

TEST(Pausing, StopsTheFrameCount) {
  const auto city = found({.flat = true, .settings = {{"speed", 0}}});
  city->advance(100);
  EXPECT_TRUE(city->paused());
  EXPECT_EQ(city->frame(), 0);
}

TEST(Forecast, IsWhatTheBudgetThenDoes) {
  City town = busy_city({64, 64}, 1);
  town.settings.disasters = false;
  const auto city = hosted(town);
  city->advance(kStepsPerYear - 7);
  const std::int64_t expected = figure(*city, "funds") + figure(*city, "forecast_balance");
  ASSERT_NE(expected, figure(*city, "funds"));
  city->advance(1);
  EXPECT_EQ(figure(*city, "funds"), expected);
}

// C73.
TEST(Inspection, GradesTheBlockAndNamesTheFirstObstacle) {
  City city = bare_city();
  const auto verdict = [&] { return hosted(city)->inspect({15, 15}).verdict; };
  place(city, kMiddle, zone_centre(Zone::Commercial, 2, 0));
  EXPECT_THAT(verdict(), HasSubstr("no power"));
  light_everything(city);
  EXPECT_THAT(verdict(), HasSubstr("needs a road"));
  fill(city, {18, 16}, {20, 16}, kRoad);
  EXPECT_THAT(verdict(), HasSubstr("trips get nowhere"));
  city.land.set({21, 16}, fresh(tiles::kHouses.first));
  EXPECT_THAT(verdict(), HasSubstr("Land value"));
  city.maps.land_value.at(kMiddle) = 80;
  EXPECT_THAT(verdict(), HasSubstr("no demand"));
  city.demand.capped[Zone::Commercial] = true;
  EXPECT_THAT(verdict(), HasSubstr("airport"));
  city.demand = {{0, 500, 0}};
  EXPECT_EQ(verdict(), "");
  EXPECT_THAT(hosted(city)->inspect({15, 15}).readings,
              Contains(Reading{"Outlook", "Will grow in time"}));
  EXPECT_THAT(hosted(city)->inspect({15, 15}).readings,
              Contains(Reading{"Land value", "Good (80)"}));
  EXPECT_THAT(hosted(city)->inspect({2, 2}).readings,
              Contains(Reading{"Land value", "Undeveloped"}));
  city.land.set(kMiddle, fresh(tiles::kRubble.first));
  EXPECT_THAT(verdict(), HasSubstr("ruin"));
}

TEST(Snapshot, DoesNotRepeatAMilestone) {
  City city = bare_city();
  for (const int people : {1'980, 2'000, 1'980}) {
    city.census.population[Zone::Residential] = people / 20;
    check_milestones(city);
  }
  ASSERT_THAT(take_subjects(city), Contains("town"));
  City restarted = load_snapshot(save_snapshot(city)).value();
  restarted.census.population[Zone::Residential] = 200;
  check_milestones(restarted);
  EXPECT_THAT(take_subjects(restarted), testing::IsEmpty());
}

TEST(Snapshot, ReloadedEachYearGivesTheHashOfAnUnbrokenDecade) {
  const auto unbroken = found({.seed = 5, .start = "demo", .level = 2});
  auto broken = found({.seed = 5, .start = "demo", .level = 2});
  for (int year = 0; year < 10; ++year) {
    unbroken->advance(kStepsPerYear + 1);
    broken = rule_set().load(broken->save()).value();
    broken->advance(kStepsPerYear + 1);
  }
  EXPECT_EQ(state_hash(*broken), state_hash(*unbroken));
  broken->advance(1);
  EXPECT_NE(state_hash(*broken), state_hash(*unbroken));
}

TEST(Snapshot, IsRefusedWhenCutShortOrOutOfRange) {
  City city = busy_city(kSmall, 1);
  const std::string whole_snapshot = save_snapshot(city);
  for (std::size_t kept = 0; kept < whole_snapshot.size(); kept += 499)
    EXPECT_FALSE(load_snapshot(whole_snapshot.substr(0, kept))) << kept;
  city.settings.level = 3;
  EXPECT_THAT(load_snapshot(save_snapshot(city)).error(), HasSubstr("out of range"));
}

// The file must always open. The hash is the same under every compiler, and may change only
// together with the version of the rules.
TEST(Snapshot, OfVersion1OpensAndPlaysOnAsItAlwaysHas) {
  const auto city =
      rule_set()
          .load(test::read_file(test::source_dir() / "tests/core/classic/version1.snapshot"))
          .value();
  EXPECT_EQ(figure(*city, "population"), 17'860);
  EXPECT_EQ(city->movers().size(), 7);
  city->advance(5 * kStepsPerYear);
  EXPECT_EQ(city->rules().version, 1);
  EXPECT_EQ(state_hash(*city), 11684404404428967668U);
}

TEST(ReferenceCities, ExportAsTheyWereImported) {
  BOROUGH_REQUIRE_REFERENCE();
  int cities = 0;
  for (const char* folder : {"cities", "other-saves"}) {
    for (const auto& entry : std::filesystem::directory_iterator(*test::reference_dir() / folder)) {
      if (entry.path().extension() != ".cty") continue;
      const std::string bytes = test::read_file(entry.path());
      const CityFile before = read_city_file(bytes).value().city;
      const CityFile after =
          read_city_file(found({.file = bytes})->export_as("cty").value()).value().city;
      EXPECT_TRUE(std::ranges::equal(after.map.ids(), before.map.ids())) << entry.path();
      // The survey works out afresh which tiles have power.
      EXPECT_TRUE(std::ranges::equal(after.map.flags(), before.map.flags(), [](int a, int b) {
        return ((a ^ b) & ~kPowered) == 0;
      })) << entry.path();
      EXPECT_EQ(after.funds, before.funds);
      EXPECT_EQ(after.clock, before.clock);
      ++cities;
    }
  }
  EXPECT_GE(cities, 36);
}

}  // namespace
}  // namespace borough::classic
