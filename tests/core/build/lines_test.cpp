#include <gmock/gmock.h>

#include "tests/core/build/site.hpp"

namespace borough::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Lines, ClearTreesShoreRubbleAndDebrisForADollar) {
  for (const int ground : {5, 37, 40, 44, 863}) {
    Site site;
    site.put({5, 5}, ground);
    EXPECT_EQ(site.click("road", {5, 5}).effect.cost, 11) << ground;
    EXPECT_EQ(site.number_at({5, 5}), 66);
  }
}

TEST(Lines, ClearNothingWithoutAutoBulldoze) {
  Site site;
  site.terms.auto_bulldoze = false;
  site.put({5, 5}, 37);
  EXPECT_EQ(message_of(site.click("rail", {5, 5})),
            "the way is blocked by the forest at 5,5; bulldoze it first, or turn on auto-bulldoze");
}

TEST(Lines, AreBlockedByFloodFireRadiationFountainsAndBuildings) {
  for (const int obstacle : {48, 52, 56, 840, 244, 249}) {
    Site site;
    site.put({5, 5}, obstacle);
    EXPECT_EQ(cause_of(site.click("road", {5, 5})), RefusalCause::Blocked) << obstacle;
  }
}

TEST(Lines, CrossAStraightPieceOfAnotherKindAtTheOrdinaryPrice) {
  struct Case {
    const char* tool;
    int on, gives, price;
  };
  for (const Case each : {Case{"road", 210, 78, 10},
                          {"road", 211, 77, 10},
                          {"road", 226, 237, 10},
                          {"road", 227, 238, 10},
                          {"rail", 210, 222, 20},
                          {"rail", 211, 221, 20},
                          {"rail", 66, 238, 20},
                          {"rail", 67, 237, 20},
                          {"wire", 66, 77, 5},
                          {"wire", 67, 78, 5},
                          {"wire", 226, 221, 5},
                          {"wire", 227, 222, 5},
                          {"wire", 162, 77, 5}}) {
    Site site;
    site.put({5, 5}, each.on);
    EXPECT_EQ(site.click(each.tool, {5, 5}).effect.cost, each.price);
    EXPECT_EQ(site.map.at({5, 5}), fresh(static_cast<TileId>(each.gives))) << each.tool << each.on;
  }
}

TEST(Lines, CrossNoBendJunctionBridgeOrCrossing) {
  for (const int piece : {68, 76, 64, 77, 224}) {
    Site site;
    site.put({5, 5}, piece);
    EXPECT_EQ(cause_of(site.click(piece == 224 ? "road" : "rail", {5, 5})), RefusalCause::Blocked)
        << piece;
  }
}

// What a click on water gives, for each traffic-free number beside it.
void expect_water_piece(const char* tool, Side side, int piece, bool (*continues)(int)) {
  for (int number = 0; number < 256; ++number) {
    Site site;
    site.put({5, 5}, 2);
    site.put(TilePos{5, 5} + toward(side), number);
    site.click(tool, {5, 5});
    const int plain = number_of(without_traffic(static_cast<TileId>(number)));
    EXPECT_EQ(site.number_at({5, 5}), continues(plain) ? piece : 2) << tool << " by " << number;
  }
}

TEST(OverWater, ABridgeContinuesARoad) {
  expect_water_piece("road", Side::East, 64,
                     [](int n) { return n == 64 || (n >= 66 && n <= 77) || n == 238; });
  expect_water_piece("road", Side::West, 64,
                     [](int n) { return n == 64 || (n >= 66 && n <= 76) || n == 238; });
  expect_water_piece("road", Side::North, 65,
                     [](int n) { return (n >= 65 && n <= 76) || n == 78 || n == 237; });
}

TEST(OverWater, ATunnelContinuesARailway) {
  expect_water_piece("rail", Side::West, 224,
                     [](int n) { return n == 221 || n == 224 || (n >= 226 && n <= 237); });
  expect_water_piece("rail", Side::South, 225,
                     [](int n) { return n == 222 || (n >= 225 && n <= 236) || n == 238; });
}

TEST(OverWater, ACableContinuesWhateverConductsItsWay) {
  expect_water_piece("wire", Side::East, 209, [](int n) {
    return n == 78 || (n >= 209 && n <= 220) || n == 222 || n >= 240;
  });
  expect_water_piece("wire", Side::North, 208, [](int n) {
    return n == 77 || n == 208 || (n >= 210 && n <= 221) || n >= 240;
  });
}

TEST(OverWater, AClickPrefersEastWestAndPaysTheHigherPrice) {
  for (const auto& [tool, price] : {std::pair{"road", 50}, {"rail", 100}, {"wire", 25}}) {
    Site site;
    site.put({5, 5}, 4);
    site.click(tool, {5, 4});
    site.click(tool, {4, 5});
    EXPECT_EQ(site.click(tool, {5, 5}).effect.cost, price);
    const TileTraits& piece = traits(site.map.at({5, 5}).id);
    EXPECT_EQ(piece.road | piece.rail | piece.wire, kEastWest);
  }
}

TEST(Joining, GivesEachPieceTheShapeOfItsNeighbours) {
  // By the set of joined sides: north 1, east 2, south 4, west 8.
  constexpr std::array kShapes{0, 1, 0, 2, 1, 1, 3, 7, 0, 5, 0, 6, 4, 9, 8, 10};
  for (const auto& [tool, first] : {std::pair{"road", 66}, {"wire", 210}, {"rail", 226}}) {
    for (std::size_t sides = 0; sides < kShapes.size(); ++sides) {
      Site site;
      site.click(tool, {5, 5});
      for (const Side side : kSides)
        if ((sides & bit_of(side)) != 0) site.click(tool, TilePos{5, 5} + toward(side));
      EXPECT_EQ(site.number_at({5, 5}), first + kShapes[sides]) << tool << sides;
    }
  }
}

TEST(Joining, TakesTheTrafficFromAReshapedRoadButLeavesBridgesAlone) {
  Site site;
  site.put({4, 5}, 146);
  site.put({5, 6}, 144);
  site.click("road", {5, 5});
  EXPECT_EQ(site.map.at({4, 5}), fresh(TileId{66}));
  EXPECT_EQ(site.number_at({5, 6}), 144);
  EXPECT_EQ(site.number_at({5, 5}), 66);
}

TEST(Joining, TurnsAWireTowardANewBuilding) {
  Site site;
  site.click("wire", {5, 3});
  site.click("police", {5, 5});
  EXPECT_EQ(site.number_at({5, 3}), 211);
}

TEST(LineDrag, FollowsAnLWithItsLongLegFirst) {
  Site site;
  EXPECT_THAT(site.preview("road", {3, 3}, {1, 4}).covered,
              ElementsAre(TilePos{3, 3}, TilePos{2, 3}, TilePos{1, 3}, TilePos{1, 4}));
  EXPECT_EQ(site.drag("road", {3, 3}, {4, 5}).effect.cost, 40);
  EXPECT_THAT(site.numbers_in({{3, 3}, {4, 5}}), ElementsAre(67, 67, 68, 0, 0, 66));
}

TEST(LineDrag, PassesFreeOverPiecesAlreadyThere) {
  Site site;
  site.drag("road", {4, 5}, {6, 5});
  EXPECT_EQ(site.drag("road", {2, 5}, {8, 5}).effect.cost, 40);
  EXPECT_EQ(message_of(site.drag("road", {2, 5}, {8, 5})), "there is already a road there");
}

TEST(LineDrag, TakesAWireThroughBuildings) {
  Site site;
  site.click("residential", {5, 5});
  EXPECT_EQ(site.drag("wire", {2, 5}, {8, 5}).effect.cost, 20);
  EXPECT_THAT(site.numbers_in({{2, 5}, {8, 5}}), ElementsAre(210, 210, 243, 244, 245, 210, 210));
}

TEST(LineDrag, BridgesWaterFromWhicheverEndIsOnLand) {
  for (const auto& [from, to] : {std::pair{TilePos{5, 2}, TilePos{5, 6}}, {{5, 6}, {5, 2}}}) {
    Site site;
    site.fill({{0, 3}, {9, 9}}, 2);
    site.put({4, 4}, 64);
    EXPECT_EQ(site.drag("road", from, to).effect.cost, 210);
    EXPECT_THAT(site.numbers_in({{5, 3}, {5, 6}}), Each(65));
  }
}

TEST(LineDrag, NeitherTurnsNorFloatsOnWater) {
  Site site;
  site.fill({{5, 0}, {20, 20}}, 2);
  EXPECT_THAT(message_of(site.drag("road", {2, 5}, {9, 7})),
              HasSubstr("9,5; a road cannot turn on water"));
  EXPECT_THAT(message_of(site.drag("rail", {7, 5}, {9, 5})),
              HasSubstr("straight out from the bank"));
}

TEST(LineDrag, CrossesAnotherLineButDoesNotRunAlongIt) {
  Site site;
  site.drag("road", {2, 5}, {8, 5});
  EXPECT_THAT(message_of(site.drag("rail", {0, 5}, {4, 5})), HasSubstr("at right angles"));
  site.drag("rail", {5, 4}, {5, 6});
  EXPECT_THAT(site.numbers_in({{5, 4}, {5, 6}}), ElementsAre(227, 238, 227));
}

TEST(LineDrag, IsRefusedWholeAndNamesTheFirstObstacle) {
  Site site;
  site.click("coal", {10, 5});
  const Plan planned = site.drag("road", {2, 5}, {20, 5});
  EXPECT_EQ(planned.refusal,
            (Refusal{RefusalCause::Blocked, "the way is blocked by the coal plant at 9,5",
                     TilePos{9, 5}}));
  EXPECT_EQ(planned.covered.size(), 19U);
  EXPECT_EQ(site.count(TileKind::Road), 0);
}

TEST(LineDrag, MustEndOnTheMap) {
  EXPECT_EQ(message_of(Site().drag("road", {2, 5}, {32, 5})),
            "32,5 is off the map, which runs from 0,0 to 31,31");
}

}  // namespace
}  // namespace borough::test
