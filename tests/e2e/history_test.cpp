#include "tests/e2e/history.hpp"

#include <array>
#include <tuple>

#include "core/world/random.hpp"

namespace borough::test {
namespace {

using client::ErrorCode;
using client::MarkKind;
using client::Moment;
using client::Session;
using testing::HasSubstr;

class HistoryOfRules : public History, public testing::WithParamInterface<const char*> {
 protected:
  static std::string home() { return GetParam() == std::string("town") ? "home" : "residential"; }
};

TEST_P(HistoryOfRules, ShowsAnyMomentAsViewersSawItAndForksFromThere) {
  const client::Replica& city = found(GetParam(), 3);
  build(owner, "road", {1, 1}, TilePos{9, 1});
  build(owner, home(), {3, 3});
  if (GetParam() == std::string("town"))
    ASSERT_TRUE(owner.order(ActCommand{"next_month"}));
  else
    ASSERT_TRUE(owner.until([&] { return city.figure("step") >= 8; }));
  ASSERT_TRUE(owner.order(SetCommand{"speed", 0}));
  const client::Replica then = city;
  const Moment moment = owner.ask(&Session::log, id, client::LogQuery{}).deeds.at(0).moment;
  build(owner, "bulldoze", {0, 0}, TilePos{9, 9});
  const client::Replica now = city;

  const client::Glimpse glimpse = seek(moment);
  EXPECT_EQ(glimpse.moment, moment);
  EXPECT_EQ(glimpse.city.tiles, then.tiles);
  EXPECT_EQ(glimpse.city.figures, then.figures);
  EXPECT_EQ(kind_on(seek(timeline().first).city, {1, 1}), TileKind::Dirt);
  EXPECT_EQ(city.tiles, now.tiles);
  EXPECT_EQ(owner.session.stats().resyncs, 0);

  owner.ask(&Session::fork, id, "Fork", std::optional(moment));
  EXPECT_EQ(Player(server.link()).join("Fork").tiles, then.tiles);
  EXPECT_THAT(
      owner.attempt(&Session::fork, id, "Soon", std::optional(moment + 999)).error().message,
      HasSubstr("has not come"));
}

TEST_P(HistoryOfRules, RollsBackAndUndoesThatThroughACrash) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 1}, TilePos{5, 1});
  const client::Mark kept = owner.ask(&Session::checkpoint, id, "One road");
  const client::Replica early = city;
  build(owner, home(), {8, 8});
  const client::Replica late = city;

  const client::Mark way_back = owner.ask(&Session::roll_back, id, kept.moment);
  EXPECT_EQ(city.tiles, early.tiles);
  EXPECT_EQ(city.figures, early.figures);
  EXPECT_EQ(last_at({8, 8}), "nobody");
  EXPECT_EQ(owner.attempt(&Session::undo, id).error().code, ErrorCode::NothingToDo);
  build(owner, "road", {12, 12});

  server.kill();
  database().change(
      "UPDATE snapshots SET state = 'oops' WHERE id = (SELECT max(id) FROM snapshots)");
  server.start();
  ASSERT_TRUE(owner.until([&] { return owner.session.stats().resyncs == 2; }));
  EXPECT_EQ(kind_on(city, {12, 12}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {8, 8}), TileKind::Dirt);

  owner.ask(&Session::roll_back, id, way_back.moment);
  EXPECT_EQ(city.tiles, late.tiles);
  EXPECT_EQ(city.figures, late.figures);
  EXPECT_EQ(last_at({8, 8}), "Ann built " + home());
  EXPECT_EQ(last_at({12, 12}), "nobody");
}

TEST_P(HistoryOfRules, RevertsAVandalAndNobodyElse) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 1}, TilePos{12, 1});
  build(owner, home(), {3, 3});
  const client::Replica whole = city;
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {2, 0}, TilePos{8, 6});
  build(vandal, "road", {10, 2}, TilePos{10, 9});
  vandal.ask(&Session::command, id, SetCommand{"tax", 15});
  EXPECT_EQ(last_at({3, 3}), "Vic bulldozed");
  EXPECT_EQ(last_at({10, 1}), "Ann built road");

  const client::Replica ruined = city;
  const client::Reverted preview = owner.ask(&Session::preview_revert, id, all_of(vandal));
  EXPECT_EQ(city.tiles, ruined.tiles);
  EXPECT_EQ(preview.refund, whole.figure("funds") - city.figure("funds"));
  EXPECT_EQ(owner.ask(&Session::revert, id, all_of(vandal)).tiles, preview.tiles);
  EXPECT_EQ(ids_in(city), ids_in(whole));
  EXPECT_EQ(city.figure("funds"), whole.figure("funds"));
  EXPECT_EQ(city.figure("tax"), whole.figure("tax"));
  EXPECT_EQ(last_at({3, 3}), "Ann reverted Vic");

  EXPECT_EQ(owner.attempt(&Session::revert, id, all_of(vandal)).error().code,
            ErrorCode::NothingToDo);
  EXPECT_FALSE(vandal.attempt(&Session::undo, id));
  EXPECT_EQ(ids_in(seek(timeline().last).city), ids_in(whole));
  owner.ask(&Session::undo, id);
  EXPECT_EQ(kind_on(city, {3, 3}), TileKind::Dirt);
}

TEST_P(HistoryOfRules, RefundsWorkThatLeftNoTraceOnlyOnce) {
  const client::Replica& city = found(GetParam());
  build(owner, "road", {1, 5}, TilePos{9, 5});
  const Money funds = city.figure("funds");
  Player& vandal = guest("Vic");
  build(vandal, "road", {1, 1}, TilePos{9, 1});
  build(vandal, "bulldoze", {1, 1}, TilePos{9, 5});
  build(vandal, "road", {1, 5}, TilePos{9, 5});
  build(vandal, "road", {4, 6});

  for (int round = 0; round < 3; ++round) {
    if (round == 0) {
      owner.ask(&Session::revert, id, all_of(vandal));
    } else {
      owner.ask(&Session::undo, id);
      owner.ask(&Session::redo, id);
    }
    EXPECT_FALSE(owner.attempt(&Session::revert, id, all_of(vandal)));
    EXPECT_FALSE(vandal.attempt(&Session::undo, id));
    EXPECT_EQ(city.figure("funds"), funds);
  }
}

using HistoryWithWires = HistoryOfRules;
INSTANTIATE_TEST_SUITE_P(Each, HistoryWithWires, testing::Values("classic", "metro"),
                         [](const auto& info) { return info.param; });

TEST_P(HistoryWithWires, GivesPowerBackAtOnceWithARevertAndWithAnUndoAndReplaysThat) {
  constexpr TilePos kNear{12, 3};
  constexpr TilePos kFar{15, 3};
  const client::Replica& city = found(GetParam(), 5);
  build(owner, "coal", {3, 3});
  build(owner, "wire", {6, 3}, TilePos{10, 3});
  for (const TilePos zone : {kNear, kFar}) build(owner, "commercial", zone);
  const auto is_lit = [&](TilePos pos) { return city.tiles.at(pos).has(kPowered); };
  ASSERT_TRUE(owner.until([&] { return is_lit(kFar); }));
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {8, 2}, TilePos{13, 4});
  ASSERT_TRUE(owner.until([&] { return !is_lit(kFar); }));
  ASSERT_TRUE(owner.order(SetCommand{"speed", 0}));

  owner.ask(&Session::revert, id, all_of(vandal));
  EXPECT_TRUE(is_lit(kNear) && is_lit(kFar));
  EXPECT_EQ(seek(timeline().last).city.tiles, city.tiles);
  owner.ask(&Session::undo, id);
  EXPECT_FALSE(is_lit(kFar));
  EXPECT_EQ(seek(timeline().last).city.tiles, city.tiles);
}

INSTANTIATE_TEST_SUITE_P(Each, HistoryOfRules, testing::Values("classic", "metro", "town"),
                         [](const auto& info) { return info.param; });

TEST_F(History, RevertKeepsLaterWorkAndBringsNoBuildingBackInPart) {
  const client::Replica& city = found("classic");
  build(owner, "residential", {3, 3});
  build(owner, "residential", {7, 3});
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {0, 0}, TilePos{9, 5});
  build(vandal, "road", {1, 10}, TilePos{5, 10});
  Player& helper = guest("Hal");
  build(helper, "road", {8, 4});
  build(helper, "road", {3, 11}, TilePos{3, 13});
  build(helper, "park", {2, 2});
  helper.ask(&Session::undo, id);

  EXPECT_EQ(owner.ask(&Session::revert, id, all_of(vandal)).kept.size(), 9);
  EXPECT_EQ(kind_on(city, {2, 2}), TileKind::Building);
  EXPECT_EQ(kind_on(city, {8, 4}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {7, 3}), TileKind::Dirt);
  EXPECT_EQ(kind_on(city, {3, 10}), TileKind::Dirt);
  EXPECT_EQ(kind_on(city, {3, 11}), TileKind::Road);
}

TEST_F(History, RevertsASpanAndThenAWiderOneWithoutPayingTwice) {
  const client::Replica& city = found("classic");
  build(owner, "road", {1, 1}, TilePos{5, 1});
  const client::Replica whole = city;
  Player& vandal = guest("Vic");
  build(vandal, "bulldoze", {1, 1}, TilePos{5, 1});
  client::Span lately = all_of(vandal);
  lately.first = timeline().last + 1;
  build(vandal, "rail", {1, 1}, TilePos{5, 1});

  owner.ask(&Session::revert, id, lately);
  EXPECT_EQ(kind_on(city, {3, 1}), TileKind::Dirt);
  owner.ask(&Session::revert, id, all_of(vandal));
  EXPECT_EQ(city.tiles, whole.tiles);
  EXPECT_EQ(city.figure("funds"), whole.figure("funds"));
}

TEST_F(History, RefundsEitherByARevertOrByUndos) {
  const client::Replica& city = found("metro");
  build(owner, "road", {1, 5}, TilePos{9, 5});
  const Money funds = city.figure("funds");
  Player& vandal = guest("Vic");
  build(vandal, "avenue", {1, 5}, TilePos{9, 5});
  build(vandal, "road", {1, 1}, TilePos{9, 1});
  build(vandal, "bulldoze", {1, 1}, TilePos{9, 1});
  owner.ask(&Session::revert, id, all_of(vandal));
  owner.ask(&Session::undo, id);
  for (int count = 0; count < 2; ++count) vandal.ask(&Session::undo, id);
  EXPECT_FALSE(owner.attempt(&Session::redo, id));

  int answered = 0;
  const auto count = [&](const auto& /*won_or_lost*/) { ++answered; };
  owner.session.revert(id, all_of(vandal), count);
  owner.session.revert(id, all_of(vandal), count);
  std::ignore = vandal.attempt(&Session::undo, id);
  ASSERT_TRUE(owner.until([&] { return answered == 2; }));
  EXPECT_EQ(seek(timeline().last).city.figure("funds"), funds);
}

TEST_F(History, NoMixOfBuildsUndosRedosAndRevertsMakesMoney) {
  constexpr std::array kTools{"road", "road", "bulldoze", "bulldoze", "avenue", "wire"};
  Random random(9);
  const auto below = [&](int count) { return random.below(count); };
  for (int game = 0; game < 12; ++game) {
    const client::Replica& city = found(game % 2 == 0 ? "classic" : "metro");
    Player second_owner(server.link(), client::new_identity("Ola"));
    const std::array players{&owner, &second_owner};
    for (Player* player : players) player->join(id);
    const auto funds = [&] {
      std::ignore = owner.order(SetCommand{"speed", 0});  // Its answer follows every delta.
      return city.figure("funds");
    };
    for (int step = 0; step < 60; ++step) {
      Player& player = *players.at(below(2));
      const int choice = below(8);
      if (choice < 3) {
        std::ignore = player.order(BuildCommand{
            kTools.at(below(kTools.size())), {below(3), below(2)}, {below(3), below(2)}});
      } else if (choice < 6) {
        std::ignore = player.attempt(choice < 5 ? &Session::undo : &Session::redo, id);
      } else if (client::Span span = all_of(*players.at(below(2))); choice == 6) {
        span.first = std::max<Moment>(timeline().last - below(8), 0);
        std::ignore = player.attempt(&Session::revert, id, span);
      } else if (player.attempt(&Session::revert, id, span)) {
        const client::Reverted again = player.ask(&Session::preview_revert, id, span);
        ASSERT_EQ(again.refund, 0) << "game " << game << ", step " << step;
        ASSERT_THAT(again.tiles, testing::IsEmpty()) << "game " << game << ", step " << step;
      }
      ASSERT_LE(funds(), Player::kFunds) << "game " << game << ", step " << step;
    }
  }
}

TEST_F(History, KeepsCheckpointsUnderDistinctNamesAndForTrustedBuildersAlone) {
  found("classic");
  owner.ask(&Session::checkpoint, id, "Good");
  Player& builder = guest("Bea");
  const auto refusal = [&](Player& player, const std::string& name) {
    const auto kept = player.attempt(&Session::checkpoint, id, name);
    return kept ? "" : kept.error().message;
  };
  EXPECT_THAT(refusal(builder, " gOOD "), HasSubstr("already"));
  EXPECT_EQ(refusal(builder, "Better"), "");
  builder.join(id);
  owner.ask(&Session::moderate, id, all_of(builder).player, client::Measure::Mute);
  EXPECT_THAT(refusal(builder, "Best"), HasSubstr("muted"));
  owner.ask(&Session::govern, id,
            client::Policy{.visibility = client::Visibility::Everyone, .newcomers_build = true});
  Link keyless = server.link();
  keyless.key.clear();
  Player newcomer(keyless);
  EXPECT_THAT(refusal(newcomer, "Best"), HasSubstr("newcomer"));
}

TEST_F(History, LeavesRoomForOtherBuildersCheckpointsAndForTheOwners) {
  found("town");
  const auto keeps = [&](Player& player, const std::string& stem) {
    int count = 0;
    while (player.attempt(&Session::checkpoint, id, stem + std::to_string(count))) ++count;
    return count;
  };
  for (const auto* name : {"A", "B", "C", "D"}) EXPECT_EQ(keeps(guest(name), name), 10);
  EXPECT_THAT(guest("E").attempt(&Session::checkpoint, id, "E").error().message,
              HasSubstr("the owner's"));
  EXPECT_EQ(keeps(owner, "Mine"), 10);
}

TEST_F(History, WordsSettingsAsTheirControlsDo) {
  found("classic");
  const auto logged = [&](const SetCommand& setting) {
    owner.ask(&Session::command, id, setting);
    return describe(owner.ask(&Session::log, id, client::LogQuery{.count = 1}).deeds.at(0));
  };
  EXPECT_EQ(logged({"speed", 1}), "set speed to slow");
  EXPECT_EQ(logged({"speed", 0}), "paused the city");
  EXPECT_EQ(logged({"tax", 9}), "set tax rate to 9%");
  EXPECT_EQ(logged({"disasters", 0}), "turned random disasters off");
}

TEST_F(History, TellsAReturningBuilderWhatHappenedAndKeepsWhenTheLastOneLeft) {
  found("classic");
  EXPECT_FALSE(owner.ask(&Session::absence, id).left);
  build(owner, "road", {1, 1}, TilePos{5, 1});
  owner.session.leave();
  ASSERT_TRUE(eventually([&] { return !timeline().marks.empty(); }));
  Player& other = guest("Vic");
  build(other, "bulldoze", {1, 1}, TilePos{2, 1});
  build(other, "residential", {8, 8});

  const client::Replica& city = owner.join(id);
  const client::Absence absence = owner.ask(&Session::absence, id);
  EXPECT_EQ(absence.funds, Player::kFunds - 50);
  ASSERT_EQ(absence.others.size(), 1);
  EXPECT_THAT(absence.others[0], testing::FieldsAre(all_of(other).player, "Vic", 2, 9, 2, 102, 0));
  other.join(id);
  other.session.leave();
  ASSERT_TRUE(eventually([&] { return other.ask(&Session::absence, id).left.has_value(); }));
  owner.ask(&Session::revert, id, all_of(other));
  EXPECT_THAT(other.ask(&Session::absence, id).others.at(0),
              testing::FieldsAre(all_of(owner).player, "Ann", 1, 0, 0, -102, 11));
  owner.ask(&Session::undo, id);
  owner.ask(&Session::roll_back, id, absence.builders_left.value().moment);
  EXPECT_EQ(kind_on(city, {1, 1}), TileKind::Road);
  EXPECT_EQ(kind_on(city, {8, 8}), TileKind::Dirt);
}

TEST_F(History, MarksADisasterAndListsTheLogInPages) {
  found("classic", 3);
  for (int x = 0; x < 5; ++x) build(owner, "road", {x, 1});
  ASSERT_TRUE(owner.order(ActCommand{"earthquake"}));
  EXPECT_TRUE(eventually([&] {
    return std::ranges::count(timeline().marks, MarkKind::Disaster, &client::Mark::kind) > 0;
  }));
  const client::Log first = owner.ask(&Session::log, id, client::LogQuery{.count = 4});
  const client::Log rest = owner.ask(&Session::log, id, client::LogQuery{.before = first.next});
  EXPECT_EQ(describe(first.deeds.at(0)), "ordered earthquake");
  EXPECT_EQ(rest.deeds.size(), 2);
  EXPECT_EQ(rest.next, 0);
}

}  // namespace
}  // namespace borough::test
