#include <fstream>

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"
#include "tests/support/server_process.hpp"

namespace borough::test {
namespace {

using testing::HasSubstr;

TEST(Control, FindsAndStopsTheServerOfItsDataAndNoOther) {
  const ServerProcess other;
  const TempDir data;
  const Process::Environment environment{{"BOROUGH_DATA", data.path()}};
  const auto failure_of = [&](const std::string& command) {
    Process process("borough-server", {command}, environment);
    return process.wait() == 0 ? "" : process.errors();
  };
  EXPECT_THAT(failure_of("status"), HasSubstr("no server has run there"));
  std::ofstream(local_link_path(data.path())) << to_string(other.link());
  EXPECT_THAT(failure_of("status"), HasSubstr("no server is running"));
  EXPECT_THAT(failure_of("stop"), HasSubstr("no server is running"));

  std::ofstream(data.path() / "stop") << "left by a crash";
  Process server("borough-server", {"serve", "--listen", "0.0.0.0:0"}, environment);
  ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n'); }));
  Process status("borough-server", {"status", "--json"}, environment);
  ASSERT_EQ(status.wait(), 0);
  EXPECT_THAT(status.output(), HasSubstr(R"("tls":true)"));

  EXPECT_EQ(failure_of("stop"), "");
  EXPECT_EQ(server.wait(), 0);
  EXPECT_THAT(failure_of("status"), HasSubstr("no server answers"));
}

TEST(Offline, SaysWhatToDoWithABoroughFile) {
  Process survey("borough-server",
                 {"survey", source_dir() / "tests/core/rule_sets/fixtures/classic-1.borough"});
  EXPECT_EQ(survey.wait(), 1);
  EXPECT_THAT(survey.errors(), HasSubstr("boroughctl create NAME --from FILE"));
}

TEST(Advance, SaysThatOnlyATownWaitsForIt) {
  const ServerProcess server;
  const Process::Environment environment{{"BOROUGH_SERVER", to_string(server.link())}};
  ASSERT_EQ(Process("boroughctl", {"create", "Ayr"}, environment).wait(), 0);
  Process advance("boroughctl", {"advance", "Ayr"}, environment);
  EXPECT_EQ(advance.wait(), 1);
  EXPECT_THAT(advance.errors(), HasSubstr("only a town"));
}

}  // namespace
}  // namespace borough::test
