#include "tests/core/classic/fixtures.hpp"

namespace borough::classic {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

History history_with(int residents, int shops, int factories) {
  History history;
  history.records[Record::Residential].monthly[1] = residents;
  history.records[Record::Commercial].monthly[1] = shops;
  history.records[Record::Industrial].monthly[1] = factories;
  return history;
}

// C11, C13. Employment is 0.9 and the labour base 10 / 9, so the ratios are 0.92, 1.426 and 1.333.
TEST(Demand, FollowsTheRecordBeforeTheNewest) {
  Demand demand{{100, 0, 1}};
  update_valves(demand, {.population = {807, 40, 50}}, history_with(100, 40, 50), 7, 0);
  EXPECT_NEAR(demand.valves[Zone::Residential], 52, 1);
  EXPECT_EQ(demand.valves[Zone::Commercial], 255);
  EXPECT_NEAR(demand.valves[Zone::Industrial], 201, 1);
}

// C12.
TEST(Demand, InvitesHomesAndIndustryToAnEmptyMap) {
  Demand demand;
  update_valves(demand, {}, {}, 7, 0);
  EXPECT_THAT(demand.valves, ElementsAre(180, -600, 600));
}

// C13.
TEST(Demand, TakesTheTaxTermByRatePlusLevel) {
  const auto term = [](int tax, int level) {
    Demand demand;
    update_valves(demand, {}, {}, tax, level);
    return demand.valves[Zone::Industrial] - 600;
  };
  EXPECT_THAT(
      (std::array{term(0, 0), term(6, 0), term(6, 2), term(10, 0), term(11, 0), term(20, 2)}),
      ElementsAre(200, 30, -10, -100, -150, -600));
}

TEST(Demand, IsHeldToItsLimits) {
  Demand demand;
  for (int update = 0; update < 20; ++update) update_valves(demand, {}, {}, 7, 0);
  EXPECT_THAT(demand.valves, ElementsAre(2000, -1500, 1500));
}

// C14.
TEST(Demand, IsCappedAtEachCheckUntilTheBuildingStands) {
  City city = bare_city();
  const auto check_all = [&] {
    for (city.time.clock = 26; city.time.clock <= 30; ++city.time.clock) advise(city);
    return city.demand.capped;
  };
  city.census.population = {500, 100, 70};
  EXPECT_THAT(check_all(), ElementsAre(false, false, false));
  city.census.population = {501, 101, 71};
  EXPECT_THAT(check_all(), ElementsAre(true, true, true));
  city.census.buildings[Building::FullStadium] = city.census.buildings[Building::Seaport] = 1;
  EXPECT_THAT(check_all(), ElementsAre(false, true, false));

  Demand capped{{900, 900, 900}, {true, false, true}};
  update_valves(capped, {}, {}, 7, 0);
  EXPECT_THAT(capped.valves, ElementsAre(0, 300, 0));
}

Accounts sample_accounts(const Budget& budget, int level = 0) {
  Census census{.roads = 800, .rails = 100};
  census.buildings[Building::FireStation] = 2;
  census.buildings[Building::PoliceStation] = 3;
  return draw_up_accounts(budget, census, 250, 50, level);
}

// C43.
TEST(Budget, TaxesAndRequestsByLevel) {
  EXPECT_EQ(sample_accounts({}, 0).revenue, 1019);
  EXPECT_EQ(sample_accounts({}, 2).revenue, 582);
  EXPECT_THAT(sample_accounts({}, 0).requests, ElementsAre(700, 200, 300));
  EXPECT_THAT(sample_accounts({}, 2).requests, ElementsAre(1200, 200, 300));
}

TEST(Budget, MovesNoMoneyInAnEmptyCity) {
  Budget budget{.funds = 50, .effects = {1, 2, 3}, .cash_flow = 9};
  EXPECT_TRUE(settle(budget, sample_accounts(budget), 0));
  EXPECT_EQ(budget.funds, 50);
  EXPECT_EQ(budget.cash_flow, 0);
  EXPECT_EQ(budget.effects, kFullEffects);
}

// C44, C45, D7, D17.
TEST(Budget, PaysRoadsThenFireThenPoliceAndTriesTheSameSharesAgain) {
  Budget budget{.funds = 750, .tax = 0};
  EXPECT_FALSE(settle(budget, sample_accounts(budget), 250));
  EXPECT_EQ(budget.funds, 0);
  EXPECT_EQ(budget.cash_flow, -1200);
  EXPECT_THAT(budget.effects, ElementsAre(32, 250, 0));

  budget.funds = 5000;
  EXPECT_TRUE(settle(budget, sample_accounts(budget), 250));
  EXPECT_EQ(budget.funds, 3800);
  EXPECT_EQ(budget.effects, kFullEffects);
}

// C46.
TEST(Budget, ChangesAnEffectAtOnceAndMovesMoneyOnlyAtTheNextBudget) {
  Budget budget{.funds = 10'000};
  settle(budget, sample_accounts(budget), 250);
  set_funding(budget, Service::Roads, 50);
  EXPECT_EQ(budget.effects[Service::Roads], 16);
  EXPECT_EQ(budget.funds, 9819);
  settle(budget, sample_accounts(budget), 250);
  EXPECT_EQ(budget.funds, 9819 + 1019 - 850);
}

TEST(Budget, CarriesFundsPastTwoToThe31st) {
  Budget budget{.funds = 2'147'483'000, .tax = 20};
  settle(budget, sample_accounts(budget), 250);
  EXPECT_EQ(budget.funds, 2'147'484'712);
}

TEST(Budget, IsSettledOnceAYearAndAShortfallAnnounced) {
  City city = busy_city(kSmall, 1);
  city.settings.disasters = false;
  city.budget = {.funds = 1, .tax = 0};
  run_steps(city, kStepsPerYear - kPhases);
  EXPECT_EQ(city.budget.funds, 1);
  run_steps(city, kPhases);
  EXPECT_EQ(city.budget.funds, 0);
  EXPECT_THAT(take_subjects(city), Contains("shortfall"));
}

// A city whose severities are 60, 30, 35, 70, 0, 0 and 0, and whose size has not changed.
City evaluated_city() {
  City city = bare_city();
  city.census = {.population = {800, 50, 50}, .centres = 10, .powered = 10};
  city.total_population = 200;
  city.evaluation.population = city.census.city_population();
  city.maps.averages = {.land_value = 50, .pollution = 30, .crime = 60};
  return city;
}

// C47.
TEST(Evaluation, IsResetInAnEmptyCity) {
  City city = bare_city();
  city.evaluation = {.score = 900, .approval = 80, .city_class = 2, .average_traffic = 7};
  run_steps(city, 1);
  EXPECT_EQ(city.evaluation, (Evaluation{.score = 500, .average_traffic = 7}));
}

// C48.
TEST(Evaluation, GivesClassChangeAndWorth) {
  City city = evaluated_city();
  city.evaluation.population = 30'000;
  city.census.roads = 10;
  city.census.rails = 1;
  city.census.buildings[Building::Airport] = city.census.buildings[Building::Hospital] = 1;
  evaluate(city);
  EXPECT_EQ(city.evaluation.city_class, 2);
  EXPECT_EQ(city.evaluation.change, 2'000);
  EXPECT_EQ(city.evaluation.assessed_value, 1000 * (50 + 10 + 400 + 10'000));
}

// C49.
TEST(Evaluation, PollsProblemsInProportionToTheirSeverity) {
  City city = evaluated_city();
  city.maps.averages = {.crime = 301};
  city.budget.tax = 0;
  evaluate(city);
  EXPECT_THAT(city.evaluation.votes, ElementsAre(55, 0, 0, 0, 0, 0, 0));

  city.maps.averages.pollution = 301;
  evaluate(city);
  EXPECT_THAT(city.evaluation.votes, ElementsAre(50, 50, 0, 0, 0, 0, 0));
}

TEST(Evaluation, AveragesTrafficOverDevelopedBlocks) {
  City city = evaluated_city();
  city.maps.land_value.at({0, 0}) = 1;
  city.maps.traffic.at({0, 0}) = 101;
  city.maps.traffic.at({8, 8}) = 200;
  evaluate(city);
  EXPECT_EQ(city.evaluation.average_traffic, 120);
}

// C50. The plain result is 4 x (256 - 65) = 764, less the tax rate.
TEST(Evaluation, ScoresHalfwayToThisYearsResult) {
  const auto result = [](const std::function<void(City&)>& change) {
    City city = evaluated_city();
    change(city);
    evaluate(city);
    return city.evaluation.score * 2 - 500;
  };
  const auto is = [](int value) { return testing::AnyOf(value, value - 1); };
  EXPECT_THAT(result([](City&) {}), is(757));
  EXPECT_THAT(result([](City& city) { city.demand.capped = {true, true, false}; }), is(544));
  EXPECT_THAT(result([](City& city) { city.budget.effects = {12, 0, 1000}; }), is(662));
  EXPECT_THAT(result([](City& city) { city.demand.valves = {-1001, -1000, 0}; }), is(642));
  EXPECT_THAT(result([](City& city) { city.evaluation.population = 24'000; }), is(948));
  EXPECT_THAT(result([](City& city) { city.evaluation.population = 40'000; }), is(566));
  EXPECT_THAT(result([](City& city) { city.census.fires = 6; }), is(687));
  EXPECT_THAT(result([](City& city) { city.census.powered = 5; }), is(378));
}

// C51.
TEST(Evaluation, WinsApprovalInProportionToTheScore) {
  City city = evaluated_city();
  city.evaluation.score = 757;
  int approval = 0;
  for (int year = 0; year < 100; ++year) {
    evaluate(city);
    approval += city.evaluation.approval;
  }
  EXPECT_NEAR(approval, 7562, 175);
}

std::vector<std::string> advice_over_a_round(City& city) {
  std::vector<std::string> advice;
  for (int tick = 0; tick < 64; ++tick, ++city.time.clock) {
    advise(city);
    std::ranges::move(take_subjects(city), std::back_inserter(advice));
  }
  return advice;
}

// C52.
TEST(Advisor, SaysNothingOfACityJustWithinEveryThreshold) {
  City city = bare_city();
  city.census = {.zones = {26, 13, 61}, .centres = 100, .powered = 70, .roads = 200, .rails = 100};
  city.census.buildings[Building::CoalPlant] = 1;
  city.total_population = 60;
  city.maps.averages = {.pollution = 60, .crime = 100};
  city.budget = {.tax = 12, .effects = {20, 700, 700}};
  city.evaluation.average_traffic = 60;
  EXPECT_THAT(advice_over_a_round(city), IsEmpty());
}

TEST(Advisor, NamesEachFaultInTurn) {
  City city = bare_city();
  city.census = {.zones = {25, 12, 63}, .centres = 100, .powered = 69, .roads = 199, .rails = 99};
  city.total_population = 61;
  city.maps.averages = {.pollution = 61, .crime = 101};
  city.budget = {.tax = 13, .effects = {19, 699, 699}};
  city.evaluation.average_traffic = 61;
  EXPECT_THAT(advice_over_a_round(city),
              ElementsAre("need_residential", "need_commercial", "need_roads", "need_rail",
                          "need_plant", "outage", "pollution", "crime", "need_fire_station",
                          "need_police_station", "heavy_tax", "roads_underfunded",
                          "fire_underfunded", "police_underfunded", "congestion"));
}

TEST(Advisor, AsksForNoZonesThatAreNotInDemand) {
  City city = bare_city();
  city.demand.valves = {600, -1, 600};
  EXPECT_THAT(advice_over_a_round(city), ElementsAre("need_residential", "need_industrial"));
}

TEST(Advisor, RepeatsAnUrgentNoticeOnlyAfterOtherBigNews) {
  City city = bare_city();
  city.census.zones = {1, 1, 1};
  city.maps.averages.crime = 101;
  EXPECT_THAT(advice_over_a_round(city), ElementsAre("crime"));
  EXPECT_THAT(advice_over_a_round(city), IsEmpty());
  report(city, Subject::Flood);
  EXPECT_THAT(advice_over_a_round(city), ElementsAre("flood", "crime"));
}

// C53.
TEST(Milestones, AnnounceTheHighestMarkCrossedButNotTwiceRunning) {
  City city = bare_city();
  for (const int people : {2'000, 1'980, 2'000, 1'900, 2'100, 60'000, 60'020}) {
    city.census.population[Zone::Residential] = people / 20;
    check_milestones(city);
  }
  EXPECT_THAT(take_subjects(city), ElementsAre("town", "capital"));
}

}  // namespace
}  // namespace borough::classic
