#pragma once

#include <QApplication>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/world/catalogue.hpp"
#include "tests/client/desktop/window/player.hpp"
#include "tests/support/server_process.hpp"

namespace borough::desktop {

// Qt, started afresh for one test.
class TestApplication {
 public:
  explicit TestApplication(const char* platform = "offscreen");
  ~TestApplication();

 private:
  std::string name_ = "desktop_tests";
  std::vector<char*> arguments_{name_.data(), nullptr};
  int count_ = 1;
  std::optional<QApplication> application_;
};

// A real server and its administrator, who sets cities up and sees how they really stand.
class Host {
 public:
  test::ServerProcess& server() { return server_; }
  std::string link() { return to_string(server_.link()); }

  // Bare land, 64 x 64 and paused, with $20,000.
  static client::NewCity field(const std::string& name = "Field");
  std::string found(const client::NewCity& city);
  std::string link_to(const std::string& city);
  std::string invite(const std::string& city, client::Role role);
  void command(const std::string& city, const Command& command);
  void govern(const std::string& city, const client::Policy& changes);
  void hand_over(const std::string& city, const std::string& member);
  void remove(const std::string& city);
  std::vector<client::CityEntry> cities();
  std::string exported(const std::string& city);
  // From a keyframe made just now.
  client::Replica look_at(const std::string& city);

 private:
  auto ask(auto request, const auto&... arguments);

  test::ServerProcess server_;
  client::Session session_{server_.link(), client::new_identity("Host")};
};

class WindowTest : public testing::Test {
 protected:
  TestApplication application;
  Host host;
};

inline TileKind kind_at(const client::Replica& city, TilePos pos) {
  return traits(city.tiles.at(pos).id).kind;
}

}  // namespace borough::desktop
