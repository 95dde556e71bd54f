#include "proto/link/link.hpp"

#include <gmock/gmock.h>

#include "proto/codec/text.hpp"
#include "proto/link/files.hpp"
#include "tests/support/process.hpp"

namespace borough {
namespace {

using testing::HasSubstr;
using testing::Not;

Link full_link() {
  return {{"city.example", 7421}, "0a1b2c3d4e5f", std::string(32, 'a'), std::string(64, 'b')};
}

TEST(Link, SurvivesBeingWrittenAndRead) {
  for (const Link& link : {full_link(), Link{{"::1", 1}}, Link{.address = {"10.0.0.2"}, .key = "k"},
                           Link{.address = {"h", 65535}, .pin = std::string(64, '0')}})
    EXPECT_EQ(parse_link(to_string(link)), link) << to_string(link);
}

TEST(Link, KeepsItsSecretsInTheFragment) {
  const std::string text = to_string(full_link());
  EXPECT_EQ(text.substr(0, text.find('#')), "borough://city.example:7421/0a1b2c3d4e5f");
}

TEST(Link, ReadsTheSameAfterChatAndMail) {
  const std::string text = to_string(full_link());
  for (const std::string& pasted :
       {"  " + text + "\r\n", "<" + text + ">.", "“" + text + "”", "(" + text + "),",
        "[" + text + "]", "`" + text + "`", text.substr(0, 50) + "\n> " + text.substr(50),
        "Borough" + text.substr(7), text + "&later=1", "Join me: " + text + " see you!",
        "[Borough" + text.substr(7) + "]"})
    EXPECT_EQ(parse_link(pasted), full_link()) << pasted;
}

TEST(Link, HasADefaultPort) { EXPECT_EQ(parse_link("borough://host")->address.port, 7420); }

TEST(Link, IsRefusedWithTheCauseAndWithoutItsKey) {
  const std::string cut = to_string(full_link());
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "borough://"},
           {"https://host/#key=aaaa", "borough://"},
           {"borough://host:99999/#key=aaaa", "port"},
           {"borough://:7420/#key=aaaa", "host"},
           {cut.substr(0, cut.size() - 3), "cut or altered"},
           {std::string(5000, 'a'), "too long"}}) {
    const auto link = parse_link(text);
    ASSERT_FALSE(link) << text;
    EXPECT_THAT(link.error(), HasSubstr(cause));
    EXPECT_THAT(link.error(), Not(HasSubstr("aaaa")));
  }
}

TEST(Address, IsLoopbackOnlyIfItCannotBeAnythingElse) {
  for (const char* host : {"127.0.0.1", "127.8.9.1", "::1", "localhost", "LocalHost"})
    EXPECT_TRUE(is_loopback(host)) << host;
  for (const char* host : {"0.0.0.0", "::", "128.0.0.1", "127.0.0.1.example", "localhost.example"})
    EXPECT_FALSE(is_loopback(host)) << host;
}

TEST(WholeFile, IsPrivateAndIsKeptOrReplacedAsAsked) {
  namespace fs = std::filesystem;
  const test::TempDir directory;
  const fs::path path = directory.path() / "secret";
  ASSERT_TRUE(write_whole_file(path, "first", Readers::Owner));
  ASSERT_TRUE(write_whole_file(path, "second", Readers::Owner, IfExists::Keep));
  EXPECT_EQ(read_whole_file(path, 5), "first");
  ASSERT_TRUE(write_whole_file(path, "third", Readers::Owner));
  EXPECT_EQ(read_whole_file(path, 5), "third");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(directory.path()), {}), 1);

  EXPECT_THAT(read_whole_file(path, 4).error(), HasSubstr("limit of 4 bytes"));
  EXPECT_THAT(read_whole_file(path / "below", 4).error(), HasSubstr("cannot read"));
  EXPECT_THAT(read_whole_file(directory.path(), 4).error(), HasSubstr("directory"));
}

TEST(WholeFile, ReplacesOnlyAPlainFileAndShowsItToNobodyNew) {
  namespace fs = std::filesystem;
  const test::TempDir directory;
  const fs::path path = directory.path() / "private";
  ASSERT_TRUE(write_whole_file(path, "first", Readers::Owner));
  ASSERT_TRUE(write_whole_file(path, "second", Readers::Usual));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const fs::path link = directory.path() / "link";
  fs::create_symlink(path, link);
  EXPECT_THAT(write_whole_file(link, "third", Readers::Usual).error(), HasSubstr("a link"));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_whole_file(path, 6), "second");
}

TEST(Text, CannotSteerATerminal) {
  EXPECT_EQ(codec::printable("Stäbchenfisch 서버"), "Stäbchenfisch 서버");
  EXPECT_EQ(codec::printable("a\x1b[2J\n\xc2\x9b\xff"), "a\uFFFD[2J\uFFFD\uFFFD");
}

}  // namespace
}  // namespace borough
