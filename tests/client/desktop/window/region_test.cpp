#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

using RegionView = WindowTest;

client::NewCity metro_town(const std::string& name, const std::string& start) {
  return {.name = name, .rules = "metro", .start = start, .settings = {{"speed", 4}}};
}

TEST_F(RegionView, LinksTwoCitiesShowsTheirCommutersAndTravelsNextDoor) {
  const std::string homes = host.found(metro_town("Homes", "elmfield"));
  host.found(metro_town("Jobs & <b>more</b>", "forgewick"));
  Player ada;
  ASSERT_TRUE(ada.enter(host.link_to(homes)));
  ada.click("Region");
  ada.click("Link a city: South");
  ada.click("Link to Jobs & <b>more</b>");
  ASSERT_TRUE(ada.sees("Ours working there"));
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(ada.window().findChildren<QLabel*>(), [](const QLabel* label) {
      return label->accessibleDescription() == "Ours working there" && label->text().toInt() > 0;
    });
  }));

  ada.click("Go to Jobs & <b>more</b>");
  ASSERT_TRUE(eventually([&] { return ada.window().windowTitle() == "Jobs & <b>more</b>"; }));
  ada.press(Qt::Key_J);
  ada.click("Unlink Homes");
  ada.click("Unlink");
  ada.await("Link a city: North");
}

TEST_F(RegionView, MarksTheWayToANeighbourOnTheCitysMap) {
  const std::string west = host.found({.name = "Westby",
                                       .rules = "metro",
                                       .size = Size{32, 32},
                                       .flat = true,
                                       .settings = {{"speed", 0}}});
  host.found({.name = "Eastby", .rules = "metro", .flat = true});
  host.command(west, BuildCommand{"road", {28, 16}, {31, 16}});
  Player ada;
  ASSERT_TRUE(ada.enter(host.link_to(west)));
  ada.screen().look_at({30, 16});
  const auto has_arrow = [&] {
    const QPoint beyond_the_gate = ada.screen().camera().to_screen({32.7, 16.5}).toPoint();
    return ada.screen().map().grab().toImage().pixelColor(beyond_the_gate) == theme::kAccent;
  };
  EXPECT_FALSE(has_arrow());
  ada.click("Region");
  ada.click("Link a city: East");
  ada.click("Link to Eastby");
  EXPECT_TRUE(eventually(has_arrow));
}

TEST_F(RegionView, TellsAnOwnerOfAnOfferAndLinksOnceItIsAccepted) {
  const std::string hers = host.found({.name = "Westby", .rules = "metro", .flat = true});
  const std::string his = host.found({.name = "Eastby", .rules = "metro", .flat = true});
  Player ada;
  ASSERT_TRUE(ada.enter(host.invite(hers, client::Role::Builder)));
  host.hand_over(hers, "Ada");
  Player bob("Bob");
  ASSERT_TRUE(bob.enter(host.invite(hers, client::Role::Spectator)));
  bob.restart();
  ASSERT_TRUE(bob.enter(host.invite(his, client::Role::Builder)));
  host.hand_over(his, "Bob");

  bob.await("Invite");
  bob.click("Region");
  bob.click("Link a city: West");
  bob.click("Link to Westby");
  ASSERT_TRUE(bob.sees("yet to accept"));
  ASSERT_TRUE(ada.sees("Eastby offers to be your neighbour"));
  ada.click("Region");
  ada.await("Accept");
  EXPECT_EQ(ada.await("Map of the region").accessibleDescription(), "Eastby offers a link");
  EXPECT_EQ(bob.await("Map of the region").accessibleDescription(), "Offered to Westby");
  EXPECT_EQ(ada.find("Link a city: East"), nullptr);
  ada.click("Accept");
  EXPECT_TRUE(bob.sees("No road or railway reaches the west edge of Eastby"));
  ada.click("Go to Eastby");
  EXPECT_TRUE(ada.sees("Eastby is private"));
}

}  // namespace
}  // namespace borough::desktop
