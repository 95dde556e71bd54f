#include "server/host/builds.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"
#include "server/host/council.hpp"

namespace borough::server {
namespace {

class BuildingSite {
 public:
  explicit BuildingSite(bool flat = true)
      : city(std::move(rule_sets()
                           .front()
                           ->found({.seed = 3,
                                    .size = Size{32, 32},
                                    .flat = flat,
                                    .funds = 1'000'000,
                                    .settings = {{"speed", 3}, {"disasters", 0}}})
                           ->city)) {}

  bool build(PlayerId player, const BuildCommand& command) {
    const Outcome outcome = city->apply(command);
    if (outcome) builds_.add(next_record(player), *outcome, 0);
    return outcome.has_value();
  }
  OrError<Reversal> undo(PlayerId player) {
    return impose(player, builds_.plan_undo(*city, player));
  }
  OrError<Reversal> redo(PlayerId player) {
    return impose(player, builds_.plan_redo(*city, player));
  }

  const Builds& builds() const { return builds_; }

  std::unique_ptr<Simulation> city;

 private:
  Record next_record(PlayerId player) { return {{1, ++records_, city->frame()}, player}; }
  OrError<Reversal> impose(PlayerId player, OrError<Reversal> reversal) {
    if (!reversal) return reversal;
    city->impose(reversal->effect);
    builds_.add(next_record(player), *reversal);
    return reversal;
  }

  Builds builds_;
  std::int64_t records_ = 0;
};

TEST(Undo, BringsBackTheClassOfARoad) {
  BuildingSite site;
  site.city = find_rule_set("metro")->found({.size = Size{32, 32}, .flat = true}).value().city;
  ASSERT_TRUE(site.build(1, {"road", {2, 2}, {9, 2}}) &&
              site.build(1, {"avenue", {2, 2}, {9, 2}}) &&
              site.build(1, {"bulldoze", {5, 2}, {5, 2}}));
  for (const char* title : {"Avenue", "Street"}) {
    ASSERT_TRUE(site.undo(1));
    EXPECT_EQ(site.city->inspect({5, 2}).title, title);
  }
}

TEST(Undo, OvertakesAPlanAsDoesWorkOnItsTilesOrStreets) {
  BuildingSite site;
  site.city = find_rule_set("metro")->found({.size = Size{32, 32}, .flat = true}).value().city;
  const Effect plan{.streets = {{.pos = {5, 2}}}};
  ASSERT_TRUE(site.build(1, {"road", {2, 2}, {9, 2}}) && site.build(1, {"road", {2, 9}, {9, 9}}));
  EXPECT_FALSE(site.builds().may_have_overtaken(plan, 1));
  ASSERT_TRUE(site.build(1, {"avenue", {2, 2}, {9, 2}}));
  EXPECT_TRUE(site.builds().may_have_overtaken(plan, 2));
  EXPECT_FALSE(site.builds().may_have_overtaken(plan, 3));
  ASSERT_TRUE(site.undo(1));
  EXPECT_TRUE(site.builds().may_have_overtaken(plan, 3));
}

RC_GTEST_PROP(Undo, ByEveryoneInAnyOrderRestoresTheLandAndTheFunds, ()) {
  BuildingSite site(false);
  const TileMap land = site.city->tiles();
  const auto figures = site.city->figures();
  const auto& tools = site.city->rules().tools;
  const auto somewhere = [] { return TilePos{*rc::gen::inRange(4, 16), *rc::gen::inRange(4, 16)}; };
  for (int count = 0; count < 20; ++count) {
    const PlayerId player = *rc::gen::inRange(1, 3);
    const ToolSpec tool = *rc::gen::elementOf(tools);
    const TilePos from = somewhere();
    site.build(player, {tool.name, from, tool.drag == DragShape::None ? from : somewhere()});
    if (*rc::gen::arbitrary<bool>()) std::ignore = site.undo(*rc::gen::inRange(1, 3));
    if (*rc::gen::arbitrary<bool>()) std::ignore = site.redo(*rc::gen::inRange(1, 3));
  }
  while (site.undo(1) || site.undo(2)) {
  }
  RC_ASSERT(std::ranges::equal(site.city->tiles().ids(), land.ids()));
  RC_ASSERT(site.city->figures() == figures);
}

TEST(Undo, TakesBackAZoneThatHasGrownButNotOneThatHasBurnt) {
  BuildingSite site;
  ASSERT_TRUE(site.build(1, {"residential", {5, 5}, {5, 5}}) &&
              site.build(2, {"residential", {15, 5}, {15, 5}}));
  Effect growth;
  const TileId grown = zone_centre(Zone::Residential, 2, 0);
  footprint({5, 5}, 3).for_each([&](TilePos pos) {
    growth.tiles.push_back({pos, {}, fresh(part_of(grown, {pos.x - 5, pos.y - 5}))});
  });
  growth.tiles.push_back({{14, 4}, {}, fresh(tiles::kFire.first)});
  site.city->impose(growth);

  EXPECT_EQ(site.undo(1).value().effect.cost, -100);
  EXPECT_EQ(site.city->tiles().at({5, 5}), Tile{});
  EXPECT_THAT(site.undo(2).error().message(), testing::HasSubstr("the land has changed at 14,4"));
}

TEST(Undo, EndsAfterSomeMinutesWhichARedoDoesNotRenew) {
  constexpr std::int64_t kFrames = std::int64_t{limits::kUndoMinutes} * 60 * 20;
  BuildingSite site;
  ASSERT_TRUE(site.build(1, {"wire", {5, 5}, {9, 5}}));
  site.city->advance(kFrames);
  ASSERT_TRUE(site.undo(1) && site.redo(1));
  site.city->advance(1);
  EXPECT_THAT(site.undo(1).error().message(), testing::HasSubstr("too late"));
}

TEST(Votes, NeedAMajorityAreBoundedAndLapse) {
  Council council({});
  const wire::Clock::time_point now{};
  const auto builder = [](PlayerId player) {
    return Standing{.player = player, .role = pb::BUILDER};
  };
  for (int player = 1; player <= limits::kOpenProposals; ++player)
    ASSERT_TRUE(council.propose(builder(player), {}, now));
  EXPECT_EQ(council.propose(builder(99), {}, now).error().code(), pb::Error::BUSY);

  pb::Vote aye;
  aye.set_proposal(1);
  aye.set_aye(true);
  EXPECT_FALSE(council.vote(builder(2), aye, 4).value());
  EXPECT_FALSE(council.vote(builder(2), aye, 4).value());
  EXPECT_TRUE(council.vote(builder(3), aye, 4).value().value().passed);
  EXPECT_FALSE(council.take_lapsed(now + limits::kTimeToVote / 2));
  EXPECT_EQ(council.take_lapsed(now + limits::kTimeToVote).value().number, 2);
}

}  // namespace
}  // namespace borough::server
