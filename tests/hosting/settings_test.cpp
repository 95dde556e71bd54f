#include <csignal>
#include <fstream>
#include <regex>

#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "proto/link/link.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace borough::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Settings : public testing::Test {
 protected:
  // Runs until the server listens or has given up.
  Process& serve(const std::string& file, std::vector<std::string> options = {},
                 const Process::Environment& environment = {}) {
    std::ofstream(folder() / "borough.toml", std::ios::binary) << file;
    options.insert(options.begin(), {"serve", "--listen", "127.0.0.1:0", "--until-stdin-closes",
                                     "--config", folder() / "borough.toml"});
    Process& server = server_.emplace("borough-server", options, environment);
    EXPECT_TRUE(eventually([&] { return server.output().ends_with('\n') || !server.running(); }));
    return server;
  }

  std::string refusal_of(const std::string& file, const Process::Environment& environment = {}) {
    Process& server = serve(file, {}, environment);
    server.close_input();
    EXPECT_EQ(server.wait(), 1) << file;
    EXPECT_EQ(std::ranges::count(server.errors(), '\n'), 1) << server.errors();
    return server.errors();
  }

  std::string host_in_link(const std::string& data) const {
    const auto link = parse_link(read_file(admin_link_path(folder() / data)));
    return link ? link->address.host : link.error();
  }

  const std::filesystem::path& folder() const { return folder_.path(); }

 private:
  TempDir folder_;
  std::optional<Process> server_;
};

TEST_F(Settings, AnOptionOverridesAVariableWhichOverridesTheFile) {
  const std::string file = "data = 'data'\npublic-address = 'file.example:1'\n";
  const Process::Environment variable{{"BOROUGH_PUBLIC_ADDRESS", "variable.example:1"}};
  serve(file);
  EXPECT_EQ(host_in_link("data"), "file.example");
  serve(file, {}, variable);
  EXPECT_EQ(host_in_link("data"), "variable.example");
  serve(file, {"--public-address", "option.example:1"}, variable);
  EXPECT_EQ(host_in_link("data"), "option.example");
}

TEST_F(Settings, AFlagThatIsOffNeedsNothing) {
  EXPECT_THAT(refusal_of("behind-proxy = true"), HasSubstr("--public-address"));
  EXPECT_TRUE(serve("behind-proxy = false").running());
  EXPECT_TRUE(serve("behind-proxy = true", {}, {{"BOROUGH_BEHIND_PROXY", "0"}}).running());
}

TEST_F(Settings, AFileWorksAsPeopleSaveIt) {
  serve(
      "\xEF\xBB\xBF# Città\r\n\r\n  data\t=  \" Städte & 도시 \"  \r\n"
      "Public_Address=\"city.example:1\" # ours\r\nmax-cities = \"50\"\r\ncertificate = \"\"");
  EXPECT_EQ(host_in_link("Städte & 도시"), "city.example");
}

TEST_F(Settings, AMistakeIsNamedWithItsLine) {
  using namespace std::string_literals;
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"max-citeis = 5", R"(no setting "max-citeis"; did you mean "max-cities"?)"},
           {"colour = 'red'", R"(no setting "colour")"},
           {"new-admin-link = true", R"(no setting "new-admin-link")"},
           {"[server]", R"("server" makes a section)"},
           {"cities_each = 2", R"("cities-each" is set twice)"},
           {"max-cities = 0", "--max-cities: Value 0 not in range"},
           {"max-cities = 1.5", "a whole number"},
           {"creators = 'all'", "--creators: all not in"},
           {"demo = 'perhaps'", "--demo must be true or false"},
           {"public-address = 7420", "a port needs its host"},
           {"public-address = city.example:1", R"(name = "value")"},
           {"data = “cities”", "straight quotes"},
           {R"(data = "C:\Users\me")", "/ in paths"},
           {"data = 'St\xE4\x64te'", "UTF-8"},
           {"d\0a\0t\0a\0"s, "UTF-8"}})
    EXPECT_THAT(refusal_of("cities-each = 1\n" + line + "\n"),
                AllOf(HasSubstr("borough.toml, line 2: "), HasSubstr(cause)));
  EXPECT_THAT(refusal_of(std::string(70'000, '#')), HasSubstr("larger than the limit"));
}

TEST_F(Settings, AMisspeltVariableIsNamedAndOthersAreLeftAlone) {
  EXPECT_THAT(refusal_of("", {{"BOROUGH_LISEN", "0.0.0.0:1"}}),
              HasSubstr("no variable BOROUGH_LISEN; did you mean BOROUGH_LISTEN?"));
  EXPECT_THAT(refusal_of("", {{"BOROUGH_MAX_CITIES", "many"}}), HasSubstr("BOROUGH_MAX_CITIES: "));
  EXPECT_TRUE(serve("", {}, {{"BOROUGH_PORT", "tcp://10.0.0.1:7420"}, {"BOROUGH_SERVER", "link"}})
                  .running());
}

TEST_F(Settings, TheLogCanBeJson) {
  Process& server = serve("log-format = 'json'");
  server.signal(SIGTERM);
  ASSERT_EQ(server.wait(), 0);
  std::istringstream log(server.errors());
  boost::json::value last;
  for (std::string line; std::getline(log, line);) last = boost::json::parse(line);
  EXPECT_EQ(last.at("level"), "info");
  EXPECT_EQ(last.at("message"), "saving the cities and stopping");
  EXPECT_TRUE(last.at("time").as_string().ends_with('Z'));
}

std::vector<std::string> all_matches(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

TEST_F(Settings, TheExampleFileAndTheGuideHoldEverySetting) {
  Process help("borough-server", {"serve", "--help"});
  ASSERT_EQ(help.wait(), 0);
  const std::string listed = help.output().substr(help.output().find("\nSettings:"));
  const auto settings = all_matches(listed, "\n  --([a-z-]+)");
  ASSERT_THAT(settings, AllOf(testing::Contains("listen"), Not(testing::Contains("help"))));

  const std::string example = read_file(source_dir() / "deploy/borough.toml");
  EXPECT_THAT(all_matches(example, "\n#([a-z-]+) = "),
              testing::UnorderedElementsAreArray(settings));
  const std::string guide = read_file(source_dir() / "docs/hosting.md");
  for (const std::string& setting : settings)
    EXPECT_TRUE(guide.contains("`--" + setting)) << setting;
  EXPECT_TRUE(serve(example).running());
}

}  // namespace
}  // namespace borough::test
