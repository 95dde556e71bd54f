#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>

#include "core/world/catalogue.hpp"
#include "proto/link/files.hpp"
#include "tests/e2e/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

class Boroughctl : public testing::Test {
 protected:
  std::string text(const Words& words) {
    Process process("boroughctl", words, environment);
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output();
  }
  // The last line.
  boost::json::object json(Words words) {
    words.emplace_back("--json");
    const std::string lines = text(words);
    return boost::json::parse(lines.substr(lines.rfind('\n', lines.size() - 2) + 1)).as_object();
  }
  std::string failure(const Words& words) {
    Process process("boroughctl", words, environment);
    EXPECT_EQ(process.wait(), 1);
    EXPECT_EQ(process.output(), "");
    EXPECT_EQ(std::ranges::count(process.errors(), '\n'), 1) << process.errors();
    return process.errors();
  }
  std::string file(const std::string& name) const { return (files.path() / name).string(); }

  ServerProcess server;
  TempDir files;
  Process::Environment environment{{"BOROUGH_SERVER", to_string(server.link())},
                                   {"XDG_CONFIG_HOME", file("config")}};
};

TEST_F(Boroughctl, FollowsAWorkerOfAHomeThatItInspects) {
  text({"create", "Lanes", "--rules", "metro", "--start", "demo", "--speed", "0"});
  auto city = json({"show", "Lanes", "--tiles"});
  std::int64_t worker = 0;
  whole({120, 100}).for_each([&](TilePos pos) {
    const auto id = TileId(city["tiles"].at(pos.y * 120 + pos.x).to_number<std::uint16_t>());
    if (worker != 0 || traits(id).building != Building::Residential || traits(id).level < 2) return;
    worker =
        json({"inspect", "Lanes", std::to_string(pos.x) + ',' + std::to_string(pos.y)})["workers"]
            .at(0)
            .at("id")
            .as_int64();
  });
  auto seen = json({"follow", "Lanes", std::to_string(worker), "--seconds", "1"});
  EXPECT_EQ(seen["where"].as_array().size(), 2U);
  EXPECT_NE(seen["verdict"], "");
  EXPECT_THAT(text({"follow", "Lanes", std::to_string(worker), "--seconds", "1"}),
              HasSubstr("06:00  "));
  EXPECT_THAT(failure({"follow", "Lanes", "4000000000"}), HasSubstr("no such worker"));
}

TEST_F(Boroughctl, ReportsTheTrafficOfAMetroCityAlone) {
  text({"create", "Lanes", "--rules", "metro", "--flat", "--speed", "0"});
  EXPECT_THAT(text({"traffic", "Lanes"}), HasSubstr("No jam so far"));
  text({"create", "Roads", "--flat", "--speed", "0"});
  EXPECT_THAT(failure({"traffic", "Roads"}), HasSubstr("no real traffic"));
}

TEST_F(Boroughctl, GivesAJamsRemedyAsBuildsThatCostWhatItSays) {
  text({"create", "Lanes", "--rules", "metro", "--start", "demo", "--speed", "4", "--always-on"});
  const auto jams = [&] { return json({"traffic", "Lanes"})["places"].as_object(); };
  ASSERT_TRUE(eventually([&] { return !jams().empty(); }));
  text({"set", "Lanes", "speed", "0"});
  const auto typed = [](const boost::json::value& place) {
    return serialize(place.at(0)) + "," + serialize(place.at(1));
  };
  const std::string head = typed(jams().begin()->value());
  EXPECT_THAT(text({"inspect", "Lanes", head}), HasSubstr("Widen to"));

  const boost::json::value remedy = json({"inspect", "Lanes", head})["remedies"].at(0);
  std::int64_t paid = 0;
  for (const boost::json::value& build : remedy.at("builds").as_array())
    paid += json({"build", "Lanes", std::string(build.at("tool").as_string()),
                  typed(build.at("from")), typed(build.at("to"))})["cost"]
                .as_int64();
  EXPECT_EQ(paid, remedy.at("cost"));
}

TEST_F(Boroughctl, CountsTheTilesOfARoadThatItWidens) {
  text({"create", "Lanes", "--rules", "metro", "--flat", "--speed", "0"});
  text({"build", "Lanes", "road", "1,1", "5,1"});
  EXPECT_EQ(json({"build", "Lanes", "avenue", "1,1", "5,1"})["tiles_changed"], 5);
}

TEST_F(Boroughctl, LooksBackRevertsRollsBackForksAndUndeletes) {
  text({"create", "Ur", "--flat", "--size", "32x32", "--funds", "1000", "--speed", "0", "--player",
        "Ann"});
  text({"build", "Ur", "road", "1,1", "5,1"});
  text({"checkpoint", "Ur", "Five roads"});
  const std::string link(json({"invite", "Ur", "--role", "builder"})["link"].as_string());
  Process vandal("boroughctl",
                 {"--server", link, "--player", "Vic", "build", "Ur", "bulldoze", "1,1", "3,1"});
  ASSERT_EQ(vandal.wait(), 0);

  EXPECT_THAT(text({"inspect", "Ur", "2,1"}), HasSubstr("Vic bulldozed here"));
  EXPECT_THAT(text({"log", "Ur", "--by", "vic"}), HasSubstr("bulldozed at 1,1 to 3,1"));
  EXPECT_EQ(json({"log", "Ur", "--since", "five roads"})["deeds"].as_array().size(), 1);
  EXPECT_THAT(text({"timeline", "Ur"}), HasSubstr("Checkpoint: Five roads"));
  EXPECT_THAT(failure({"checkpoint", "Ur", "10m"}), HasSubstr("already means a moment"));
  Player(server.link()).ask(&client::Session::checkpoint, "Ur", "Founding");
  EXPECT_EQ(json({"show", "Ur", "--at", "founding"})["funds"], 1000);
  EXPECT_EQ(json({"revert", "Ur", "Vic", "--until", "founding", "--preview"})["commands"], 0);
  EXPECT_EQ(json({"revert", "Ur", "Vic", "--since", "1h", "--preview"})["refund"], 3);
  EXPECT_EQ(json({"show", "Ur"})["funds"], 947);
  text({"revert", "Ur", "Vic"});
  EXPECT_EQ(json({"show", "Ur"})["funds"], 950);

  EXPECT_THAT(failure({"rollback", "Ur", "--undo"}), HasSubstr("not been rolled back"));
  EXPECT_THAT(failure({"rollback", "Ur", "Tuesday"}), HasSubstr("is not a checkpoint"));
  text({"rollback", "Ur", "1h"});
  EXPECT_EQ(json({"show", "Ur"})["funds"], 1000);
  text({"rollback", "Ur", "--undo"});
  text({"fork", "Ur", "Uruk", "--at", "2"});
  EXPECT_EQ(json({"show", "Uruk"})["funds"], 947);

  text({"delete", "Ur"});
  EXPECT_THAT(text({"list", "--deleted"}), HasSubstr("deleted"));
  text({"undelete", "Ur"});
  EXPECT_EQ(json({"show", "Ur"})["funds"], 950);
}

TEST_F(Boroughctl, CreatesBuildsSetsAndShows) {
  const std::string id(json({"create", "Köln", "--flat", "--size", "40x32", "--funds", "$5,000",
                             "--speed", "0", "--disasters", "off"})["id"]
                           .as_string());
  EXPECT_EQ(json({"build", "Köln", "road", "2,1", "6,1"})["cost"], 50);
  EXPECT_EQ(json({"build", id, "Residential", "(10, 10)"})["cost"], 100);
  text({"set", "Köln", "tax", "12%"});

  auto shown = json({"show", id, "--tiles"});
  EXPECT_EQ(shown["funds"], 4850);
  EXPECT_EQ(shown["tax"], 12);
  EXPECT_EQ(shown["disasters"], 0);
  for (const char* figure : {"step", "population", "jobs"}) EXPECT_EQ(shown[figure], 0);
  EXPECT_EQ(shown["width"], 40);
  EXPECT_EQ(shown["height"], 32);
  EXPECT_EQ(shown["tiles"].as_array().size(), 40 * 32);
  EXPECT_EQ(shown["tiles"].at(40 + 4), 66);

  EXPECT_THAT(text({"show", "Köln"}), HasSubstr("$4,850"));
  EXPECT_THAT(text({"inspect", "Köln", "4,1"}), HasSubstr("Road"));
  EXPECT_THAT(text({"rules"}), HasSubstr("residential"));
  EXPECT_EQ(json({"act", "Köln", "tornado"})["action"], "tornado");
}

TEST_F(Boroughctl, SharesACityUndoesAndModerates) {
  text({"create", "Ayr", "--flat", "--speed", "0"});
  const std::string link(
      json({"invite", "Ayr", "--role", "builder", "--uses", "1", "--expires", "2h"})["link"]
          .as_string());
  EXPECT_THAT(text({"invites", "Ayr"}), HasSubstr("0 of 1"));
  EXPECT_THAT(failure({"invite", "Ayr", "--role", "builder", "--expires", "soon"}),
              HasSubstr("30m"));
  const Process::Environment owner = environment;
  const Process::Environment guest{
      {"BOROUGH_SERVER", link}, {"XDG_CONFIG_HOME", file("guest")}, {"USER", "Bob"}};

  environment = guest;
  text({"build", "Ayr", "road", "1,1", "5,1"});
  EXPECT_EQ(json({"undo", "Ayr"})["refund"], 50);
  EXPECT_EQ(json({"redo", "Ayr"})["cost"], 50);
  text({"say", "Ayr", "Hello there"});
  text({"mark", "Ayr", "3,4", "Harbour"});
  text({"identity", "export", file("me")});
  environment = {{"BOROUGH_SERVER", link}, {"XDG_CONFIG_HOME", file("second")}};
  EXPECT_THAT(failure({"undo", "Ayr"}), HasSubstr("used up"));
  EXPECT_EQ(json({"identity", "import", file("me")})["name"], "Bob");
  EXPECT_EQ(json({"undo", "Ayr"})["refund"], 50);

  environment = owner;
  EXPECT_THAT(text({"chat", "Ayr"}), HasSubstr("Bob:  Hello there"));
  EXPECT_THAT(text({"markers", "Ayr"}), HasSubstr("3,4  Bob  Harbour"));
  EXPECT_EQ(json({"who", "Ayr"})["total"], 1);
  auto policy = json(
      {"policy", "Ayr", "--open", "everyone", "--allowance", "$1,000", "--reserve", "tax,speed"});
  EXPECT_EQ(policy["allowance"], 1000);
  EXPECT_EQ(policy["reserved"], (boost::json::array{"tax", "speed"}));
  text({"role", "Ayr", "bob", "spectator"});
  EXPECT_THAT(text({"members", "Ayr"}), HasSubstr("spectator"));
  text({"ban", "Ayr", "Bob"});
  environment = guest;
  EXPECT_THAT(failure({"show", "Ayr"}), HasSubstr("banned"));
}

TEST_F(Boroughctl, PlaysATownMonthByMonth) {
  text({"create", "Ayr", "--rules", "town", "--flat"});
  EXPECT_EQ(json({"build", "Ayr", "road", "0,1", "3,1"})["cost"], 40);
  text({"build", "Ayr", "home", "0,0", "3,0"});
  text({"build", "Ayr", "plant", "9,9"});
  EXPECT_THAT(text({"advance", "Ayr"}), HasSubstr("4 homes grew"));
  auto shown = json({"show", "Ayr", "--tiles"});
  EXPECT_EQ(shown["population"], 32);
  EXPECT_EQ(shown["tiles"].at(0), 1025);
  EXPECT_EQ(shown["lesson_5"], 1);

  text({"advance", "Ayr", "--months", "2"});
  server.kill();
  server.start();
  auto months = json({"ledger", "Ayr"})["ledger"].as_array();
  EXPECT_EQ(months.size(), 3U);
  EXPECT_EQ(months.at(0).at("upkeep"), 33);
  EXPECT_THAT(text({"rulebook", "town"}), HasSubstr("24 zones"));
  text({"create", "Big"});
  EXPECT_THAT(failure({"advance", "Big"}), HasSubstr("cannot turn the month"));
}

TEST_F(Boroughctl, CarriesACityInALinkOrAFile) {
  for (const std::string rules : {"classic", "town"}) {
    text({"create", rules, "--rules", rules, "--seed", "4", "--speed", "0"});
    text({"build", rules, "park", "0,0", "5,5"});
    const std::string link(json({"link", rules})["link"].as_string());
    text({"export", rules, file("a.borough")});
    text({"export", rules, file("a.link")});
    auto original = json({"show", rules});
    for (const std::string& from : {" <" + link + ">.", file("a.borough"), file("a.link")}) {
      auto copy =
          json({"show", std::string(json({"create", "Copy", "--from", from})["id"].as_string())});
      for (const char* field : {"rules", "funds", "month", "width"})
        EXPECT_EQ(copy[field], original[field]);
    }
    EXPECT_EQ(json({"create", "", "--from", link})["name"], rules.c_str());
    EXPECT_THAT(failure({"create", "Cut", "--from", link.substr(0, 40)}), HasSubstr("cut short"));
  }
  text({"create", "Land", "--rules", "town"});
  EXPECT_THAT(text({"link", "Land", "--map"}), testing::StartsWith("borough:map/"));
}

TEST_F(Boroughctl, GivesEachGroupATownAndTabulatesTheirLessons) {
  text({"create", "=1+1", "--rules", "town", "--flat"});
  text({"create", "Not a town"});
  auto made = json({"copies", "=1+1", "Owls \"A\"", "서울"})["copies"].as_array();
  ASSERT_EQ(made.size(), 2U);
  const auto as_pupil = [&](const boost::json::value& town) {
    return Process("boroughctl",
                   {"build", std::string(town.at("id").as_string()), "road", "0,0", "4,0"},
                   {{"BOROUGH_SERVER", std::string(made.at(0).at("link").as_string())},
                    {"XDG_CONFIG_HOME", file("pupil")}})
        .wait();
  };
  EXPECT_EQ(as_pupil(made.at(0)), 0);
  EXPECT_EQ(as_pupil(made.at(1)), 1);

  auto towns = json({"lessons", "--csv", file("class.csv")})["towns"].as_array();
  ASSERT_EQ(towns.size(), 3U);
  EXPECT_EQ(towns.at(1).at("done"), 1);
  EXPECT_EQ(towns.at(2).at("done"), 0);
  const std::string csv = read_whole_file(file("class.csv"), 1U << 20U).value();
  EXPECT_THAT(csv, HasSubstr("\r\n\"'=1+1 - Owls \"\"A\"\"\","));
  EXPECT_THAT(csv, HasSubstr(",0,1,1,0,0,0,0,0,0,0,0,0,0,0\r\n"));
  EXPECT_EQ(json({"copies", "=1+1", "--groups", "10"})["copies"].at(0).at("name"),
            "=1+1 - Group 01");
  EXPECT_THAT(failure({"copies", "=1+1"}), HasSubstr("--groups"));
}

TEST_F(Boroughctl, ListsRenamesAndDeletes) {
  text({"create", "Old"});
  text({"rename", "Old", "New"});
  auto city = json({"list"})["cities"].at(0).as_object();
  EXPECT_EQ(city["name"], "New");
  EXPECT_EQ(city["rules"], "classic");
  EXPECT_EQ(city["population"], 0);
  text({"delete", "new"});
  EXPECT_EQ(text({"list"}), "No cities.\n");
}

TEST_F(Boroughctl, WatchesACityRun) {
  text({"create", "Town", "--start", "demo"});
  auto last = json({"watch", "Town", "--seconds", "2", "--layers", "all"});
  EXPECT_EQ(last["second"], 2);
  EXPECT_GT(last["steps"].as_int64(), 0);
  EXPECT_EQ(last["resyncs"], 0);
}

TEST_F(Boroughctl, GivesWhoeverUsesAnInvitationItsRole) {
  text({"create", "Town", "--flat"});
  const std::string builder = text({"invite", "Town", "--role", "builder"});
  const std::string spectator(json({"invite", "Town", "--role", "spectator"})["link"].as_string());
  text({"--server", builder, "build", "Town", "road", "1,1"});
  EXPECT_THAT(failure({"build", "Town", "road", "2,2", "--server", spectator}),
              HasSubstr("spectator"));
  EXPECT_THAT(failure({"--server", builder, "create", "Mine"}), HasSubstr("create"));
}

TEST_F(Boroughctl, OpensWhatItExported) {
  text({"create", "First", "--seed", "3", "--speed", "0"});
  text({"export", "First", file("first.CTY")});
  text({"create", "Second", "--from", file("first.CTY"), "--speed", "0"});
  EXPECT_EQ(json({"show", "Second", "--tiles"})["tiles"],
            json({"show", "First", "--tiles"})["tiles"]);
}

TEST_F(Boroughctl, FindsTheLocalServer) {
  environment = {{"XDG_DATA_HOME", file("")}};
  EXPECT_THAT(failure({"list"}), HasSubstr("borough-server serve"));
  std::filesystem::create_directory_symlink(server.data_dir(), file("borough"));
  EXPECT_EQ(text({"list"}), "No cities.\n");
}

TEST_F(Boroughctl, ShowsTheLocalKeyToNobodyWhileItsServerIsStopped) {
  environment = {{"XDG_DATA_HOME", file("data")}};
  const std::filesystem::path data = files.path() / "data" / "borough";
  ASSERT_TRUE(make_private_dir(data));
  ASSERT_TRUE(write_whole_file(local_link_path(data), to_string(server.link()), Readers::Owner));
  EXPECT_THAT(failure({"list"}), HasSubstr("no local server"));
}

TEST_F(Boroughctl, TakesALinkForACityAndShowsItsKeyNowhere) {
  text({"create", "Ur", "--flat"});
  const std::string link(json({"invite", "Ur", "--role", "spectator"})["link"].as_string());
  const std::string key = parse_link(link).value().key;
  environment = {};
  EXPECT_EQ(json({"show", link})["name"], "Ur");
  EXPECT_THAT(failure({"list", "--sever", link}), testing::Not(HasSubstr(key)));

  const Process watcher("boroughctl", {"watch", link});
  ASSERT_TRUE(eventually([&] { return !watcher.output().empty(); }));
  const auto listed = read_whole_file("/proc/" + std::to_string(watcher.id()) + "/cmdline", 4096);
  if (!listed) GTEST_SKIP() << "this system lists processes in another way";
  EXPECT_THAT(*listed, testing::AllOf(HasSubstr("borough://"), testing::Not(HasSubstr(key))));
}

TEST_F(Boroughctl, AsksForANumberWhereTwoPlayersShareAName) {
  text({"create", "Ur", "--flat"});
  const std::string link(json({"invite", "Ur", "--role", "builder"})["link"].as_string());
  for (const std::string name : {"Vic", "vic"})
    ASSERT_EQ(Process("boroughctl", {"--player", name, "who", link}).wait(), 0);
  for (const std::string command : {"ban", "revert"}) {
    EXPECT_THAT(failure({command, "Ur", "VIC"}), HasSubstr("such as 2 or 3"));
    EXPECT_THAT(failure({command, "Ur", "Zoe"}), HasSubstr("knows no player"));
  }
}

TEST_F(Boroughctl, ExportsAnIdentityOverItselfButNotOverAnother) {
  text({"identity", "export", file("me")});
  text({"identity", "export", file("me")});
  environment["XDG_CONFIG_HOME"] = file("other");
  EXPECT_THAT(failure({"identity", "export", file("me")}), HasSubstr("another identity"));
}

TEST_F(Boroughctl, FailsWithOneLineThatNamesTheCause) {
  text({"create", "Town", "--flat", "--funds", "5"});
  ASSERT_TRUE(write_whole_file(file("junk.cty"), "junk", Readers::Usual));
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{}, "--help"},
           {{"show"}, "CITY"},
           {{"show", "Atlantis", "--json"}, "Atlantis"},
           {{"show", "caf\xe9"}, "UTF-8"},
           {{"build", "Town", "road", "1;1"}, "position"},
           {{"build", "Town", "road", "1,1"}, "$5"},
           {{"set", "Town", "tax", "21"}, "20"},
           {{"set", "Town", "speed", "warp"}, "Paused"},
           {{"watch", "Town", "--layers", "ghosts"}, "ghosts"},
           {{"create", "X", "--rules", "chess"}, "classic"},
           {{"create", "X", "--size", "5x5"}, "32"},
           {{"create", "X", "--seed", "-1"}, "seed"},
           {{"create", "X", "--from", file("absent.cty")}, "No such file"},
           {{"create", "X", "--from", file("junk.cty")}, "not a city"},
           {{"create", "two\nlines"}, "control"},
           {{"export", "Town", file("town.png")}, "cty"},
           {{"--server", "example.org", "list"}, "borough://"}})
    EXPECT_THAT(failure(words), HasSubstr(cause));
  EXPECT_EQ(json({"list"})["cities"].as_array().size(), 1);
}

}  // namespace
}  // namespace borough::test
