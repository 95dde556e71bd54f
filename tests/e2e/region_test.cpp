#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "server/access/limits.hpp"
#include "server/host/journal.hpp"
#include "server/store/borders.hpp"
#include "tests/e2e/nodes.hpp"
#include "tests/support/stored.hpp"

namespace borough::test {
namespace {

using client::Session;
using testing::HasSubstr;

std::string found_metro(Player& founder, const std::string& name, const std::string& start = "",
                        int speed = 5) {
  client::NewCity city{.name = name, .rules = "metro", .start = start};
  city.settings = {{"speed", speed}, {"disasters", 0}};
  if (start.empty()) city.size = Size{32, 32};
  return founder.ask(&Session::create, city).city.id;
}

client::Region region_of(Player& player, const std::string& city) {
  return player.ask(&Session::region, city, false);
}

std::string refusal_to_link(Player& player, const std::string& city, const std::string& neighbour,
                            std::optional<Side> side) {
  const auto outcome = player.attempt(&Session::link_to, city, neighbour, side);
  return outcome ? "it is linked" : outcome.error().message;
}

class RegionOwners : public testing::Test {
 protected:
  ServerProcess server{{"--creators", "anyone"}};
  Player ann{{.address = server.link().address}, client::new_identity("Ann")};
  std::string west = found_metro(ann, "Westby", "", 0);
  Player bob{ann.invite(west, client::Role::Spectator), client::new_identity("Bob")};
  std::string east = found_metro(bob, "Eastby", "", 0);
};

TEST_F(RegionOwners, AreLinkedOnlyOnceBothAgreeAndEitherCanUnlink) {
  EXPECT_FALSE(bob.ask(&Session::link_to, east, "Westby", Side::West).borders.at(0).agreed);
  const client::Region offered = region_of(ann, west);
  EXPECT_EQ(offered.borders, (std::vector<client::Border>{{east, Side::West, west}}));
  EXPECT_TRUE(region_of(bob, west).borders.empty()) << "only the owner sees offers";
  EXPECT_THAT(refusal_to_link(bob, west, east, std::nullopt), HasSubstr("only the city's owner"));
  EXPECT_THAT(refusal_to_link(ann, west, east, Side::North), HasSubstr("asked for the east edge"));

  EXPECT_EQ(ann.ask(&Session::link_to, west, " eastby ", std::nullopt).borders,
            (std::vector<client::Border>{{west, Side::East, east, true},
                                         {east, Side::West, west, true}}));
  EXPECT_TRUE(ann.ask(&Session::unlink, west, "Eastby").borders.empty());
  EXPECT_THAT(refusal_to_link(ann, west, east, Side::East), HasSubstr("there is no city"));
  EXPECT_TRUE(region_of(bob, east).borders.empty());
}

TEST_F(RegionOwners, ShowOnlyTheNameOfAPrivateNeighbourAndNothingBeyondIt) {
  bob.ask(&Session::link_to, east, found_metro(bob, "Farby", "", 0), Side::East);
  bob.ask(&Session::link_to, east, west, Side::West);
  ann.ask(&Session::link_to, west, east, std::nullopt);
  bob.join(east);
  const client::Region seen = ann.ask(&Session::region, west, true);
  ASSERT_EQ(seen.cities.size(), 2);
  EXPECT_EQ(seen.cities[0].thumbnail.size(), (Size{32, 32}));
  EXPECT_EQ(seen.cities[1].name, "Eastby");
  EXPECT_EQ(seen.cities[1].role, client::Role::None);
  EXPECT_EQ(seen.cities[1].thumbnail.size(), Size{});
  EXPECT_EQ(seen.cities[1].visitor_count, 0);
  EXPECT_EQ(region_of(bob, west).cities.size(), 3);
}

TEST_F(RegionOwners, ShowNoBorderBetweenTwoPrivateNeighbours) {
  const std::string south = found_metro(bob, "Southby", "", 0);
  bob.ask(&Session::link_to, east, south, Side::South);
  for (const auto& [city, side] : {std::pair{east, Side::West}, std::pair{south, Side::East}}) {
    bob.ask(&Session::link_to, city, west, side);
    ann.ask(&Session::link_to, west, city, std::nullopt);
  }
  EXPECT_EQ(region_of(bob, west).borders.size(), 6);
  const client::Region seen = region_of(ann, west);
  EXPECT_EQ(seen.borders.size(), 4);
  for (const client::Border& border : seen.borders)
    EXPECT_TRUE(border.city == west || border.neighbour == west);
}

TEST_F(RegionOwners, AreToldWhyALinkCannotBe) {
  const std::string other = found_metro(ann, "Other", "", 0);
  EXPECT_THAT(refusal_to_link(ann, west, west, Side::East), HasSubstr("its own neighbour"));
  EXPECT_THAT(refusal_to_link(ann, west, other, std::nullopt), HasSubstr("say at which edge"));
  EXPECT_THAT(refusal_to_link(bob, east, bob.create("Old"), Side::East),
              HasSubstr("a classic city cannot be linked"));
  bob.ask(&Session::link_to, east, west, Side::West);
  ann.ask(&Session::link_to, west, east, std::nullopt);
  EXPECT_THAT(refusal_to_link(ann, other, west, Side::West),
              HasSubstr("the east edge of Westby is linked to Eastby"));
  EXPECT_TRUE(region_of(ann, other).borders.empty());

  Player admin(server.link());
  const Link invitation = ann.invite(other, client::Role::Spectator);
  for (int offer = 0; offer <= server::limits::kOffersPerCity; ++offer) {
    Player suitor(invitation);
    const auto made =
        suitor.attempt(&Session::link_to, found_metro(suitor, "Suitor", "", 0), other, Side::North);
    EXPECT_EQ(made.has_value(), offer < server::limits::kOffersPerCity);
  }
}

TEST(RegionCommands, LinkListAndUnlinkTheDemoCities) {
  const ServerProcess server({"--demo"});
  const auto run = [&](const std::vector<std::string>& words) {
    Process process("boroughctl", words, {{"BOROUGH_SERVER", to_string(server.link())}});
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output();
  };
  const auto region = boost::json::parse(run({"region", "Forgewick", "--json"}));
  EXPECT_EQ(region.at("cities").as_array().size(), 3);
  EXPECT_EQ(region.at("borders").at(0).at("edge"), "north");
  EXPECT_THAT(run({"unlink", "Forgewick", "Elmfield"}), HasSubstr("Forgewick has no neighbours"));
  EXPECT_THAT(run({"link-to", "Forgewick", "Kingsferry", "North"}),
              testing::ContainsRegex("Kingsferry +south +Forgewick +waiting"));
}

class RunningRegion : public testing::Test {
 protected:
  RunningRegion() { admin.ask(&Session::link_to, homes, jobs, Side::South); }

  BorderFlow flow() { return region_of(admin, homes).borders.at(0).flow.value_or(BorderFlow{}); }
  server::Database database() const { return database_of(server); }
  std::int64_t term() const {
    return database().number("SELECT term FROM borders WHERE city = ?", {homes});
  }
  const client::Replica& join_once_commuting() {
    const client::Replica& city = admin.join(homes);
    EXPECT_TRUE(admin.until([&] { return city.figure("commuters") > 20; }));
    return city;
  }

  ServerProcess server;
  Player admin{server.link()};
  std::string homes = found_metro(admin, "Homes", "elmfield");
  std::string jobs = found_metro(admin, "Jobs", "forgewick");
};

// A city replayed from its own snapshot and journal, and given the batches that await it.
struct Replayed {
  Replayed(server::Database& database, const std::string& id)
      : city(server::recover(server::load_city(database, id, 0).value()).value().simulation),
        link(server::load_links(database, id).at(0)) {
    EXPECT_EQ(borders().count(link.side), link.ours.count);
    for (const std::string& batch : link.arrived) borders().receive(link.side, batch);
  }
  Borders& borders() const { return *city->borders(); }
  void send_to(const Replayed& other) const {
    if (const std::string batch = borders().send(link.side); !batch.empty())
      other.borders().receive(other.link.side, batch);
  }
  std::int64_t figure(std::string_view name) const { return server::figure_of(*city, name); }

  std::unique_ptr<Simulation> city;
  server::StoredLink link;
};

TEST_F(RunningRegion, NeitherLosesNorDoublesAWorkerOrAWageThroughSigkills) {
  join_once_commuting();
  const std::int64_t first_term = term();
  std::int64_t wages = 0;
  for (int kills = 0; kills < 5 || wages == 0; ++kills) {
    ASSERT_LT(kills, 60);
    // Just as a batch has left one city or the other, and has not reached its neighbour.
    ASSERT_TRUE(eventually([&] {
      admin.session.poll();
      return database().number(
                 "SELECT count(*) FROM borders AS ours JOIN borders AS theirs "
                 "ON theirs.city = ours.neighbour WHERE ours.city = ? "
                 "AND ours.sent > theirs.received AND ours.sent > ?",
                 {kills % 2 == 0 ? homes : jobs, 2 * kills}) > 0;
    }));
    server.kill();

    server::Database stored = database();
    const Replayed lender(stored, homes);
    const Replayed borrower(stored, jobs);
    lender.send_to(borrower);
    borrower.send_to(lender);
    EXPECT_EQ(lender.borders().count(Side::South).sent,
              borrower.borders().count(Side::North).received);
    EXPECT_EQ(lender.borders().count(Side::South).received,
              borrower.borders().count(Side::North).sent);
    EXPECT_EQ(lender.figure("crossings_out"), borrower.figure("crossings_in"));
    EXPECT_LE(lender.figure("commuters"), borrower.figure("visitors"));
    wages = lender.figure("wages_from_next_door");
    EXPECT_EQ(wages, borrower.figure("wages_to_next_door"));
    server.start();
  }
  EXPECT_EQ(term(), first_term);
}

TEST_F(RunningRegion, KeepsANeighbourAwakeOnlyWhileAPlayerIsNextDoor) {
  const auto runs = [&] { return region_of(admin, homes).city(jobs).running; };
  EXPECT_FALSE(runs());
  admin.join(homes);
  EXPECT_TRUE(eventually(runs));
  admin.session.leave();
  EXPECT_TRUE(eventually([&] { return !runs(); }));
}

TEST_F(RunningRegion, SendsEverybodyHomeWhenTheNeighbourIsDeleted) {
  const client::Replica& city = join_once_commuting();
  admin.ask(&Session::remove, jobs);
  EXPECT_TRUE(region_of(admin, homes).borders.empty());
  EXPECT_TRUE(admin.until([&] { return city.figure("crossings_out") == 0; }));
  EXPECT_EQ(city.figure("commuters"), 0);
}

TEST_F(RunningRegion, ResetsTheLinkWhenTheNeighbourHasLongBeenPaused) {
  join_once_commuting();
  admin.ask(&Session::command, jobs, SetCommand{"speed", 0});
  ASSERT_TRUE(eventually([&] {
    database().change("UPDATE border_batches SET frame = frame - ? WHERE city = ?",
                      {server::limits::kFramesOfSilenceAtBorder, homes});
    return !region_of(admin, homes).borders.at(1).flow;
  }));
  EXPECT_EQ(flow().commuters, 0);

  admin.ask(&Session::command, jobs, SetCommand{"speed", 5});
  EXPECT_TRUE(eventually([&] { return flow().commuters > 0; }));
}

TEST_F(RunningRegion, StartsAForkUnlinkedAndResetsTheLinkAfterARollback) {
  const client::Replica& city = join_once_commuting();
  const client::Mark mark = admin.ask(&Session::checkpoint, homes, "Commuting");
  const std::string fork = admin.ask(&Session::fork, homes, "Fork", mark.moment).city.id;
  EXPECT_TRUE(region_of(admin, fork).borders.empty());
  EXPECT_EQ(Player(server.link()).join(fork).figure("commuters"), 0);

  const std::int64_t first_term = term();
  const auto batches = [&] { return database().number("SELECT sum(sent) FROM borders"); };
  const std::int64_t by_then = batches();
  ASSERT_TRUE(admin.until([&] { return batches() > by_then + 2; }));
  admin.ask(&Session::roll_back, homes, mark.moment);
  EXPECT_TRUE(admin.until([&] { return term() != first_term; }));
  EXPECT_TRUE(eventually([&] { return region_of(admin, homes).borders.at(1).flow.has_value(); }));
  EXPECT_TRUE(admin.until([&] { return city.figure("commuters") > 0; }));
}

TEST_F(Nodes, PassCommutersBetweenCitiesOnDifferentNodes) {
  Player player(admin);
  const std::string homes = found_metro(player, "Homes", "elmfield");
  const client::Replica& city = player.join(homes);
  // A neighbour is woken on the caller's node, unless it is already awake on another.
  Player neighbour(admin);
  std::string jobs;
  ASSERT_TRUE(eventually([&] {
    jobs = found_metro(neighbour, "Jobs", "forgewick");
    neighbour.join(jobs);
    return holder_of(jobs) != holder_of(homes);
  }));
  player.ask(&Session::link_to, homes, jobs, Side::South);
  ASSERT_TRUE(player.until([&] { return city.figure("commuters") > 0; }));
  neighbour.session.leave();
  EXPECT_TRUE(player.until([&] { return city.figure("wages_from_next_door") > 0; }));
  EXPECT_NE(holder_of(jobs), holder_of(homes));
  EXPECT_TRUE(player.ask(&Session::unlink, jobs, "homes").borders.empty());
}

}  // namespace
}  // namespace borough::test
