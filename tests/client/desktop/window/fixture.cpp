#include "tests/client/desktop/window/fixture.hpp"

#include "client/session/await.hpp"

namespace borough::desktop {

TestApplication::TestApplication(const char* platform) {
  qputenv("QT_QPA_PLATFORM", platform);
  qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");  // Keeps off the developer's desktop.
  application_.emplace(count_, arguments_.data());
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QLocale::setDefault(QLocale::English);
  apply_theme();
}

TestApplication::~TestApplication() {
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

auto Host::ask(auto request, const auto&... arguments) {
  const auto answer = client::await(session_, test::kPatience, request, arguments...);
  if (!answer) throw std::runtime_error(answer.error().message);
  return *answer;
}

client::NewCity Host::field(const std::string& name) {
  return {.name = name,
          .size = Size{64, 64},
          .flat = true,
          .funds = 20'000,
          .settings = {{"speed", 0}}};
}

std::string Host::found(const client::NewCity& city) {
  return ask(&client::Session::create, city).city.id;
}

std::string Host::link_to(const std::string& city) {
  Link link = server_.link();
  link.city = city;
  return to_string(link);
}

std::string Host::invite(const std::string& city, client::Role role) {
  return ask(&client::Session::invite, city, role);
}

void Host::command(const std::string& city, const Command& command) {
  ask(&client::Session::command, city, command);
}

void Host::govern(const std::string& city, const client::Policy& changes) {
  ask(&client::Session::govern, city, changes);
}

void Host::hand_over(const std::string& city, const std::string& member) {
  ask(&client::Session::moderate, city,
      ask(&client::Session::members, city, member).first.at(0).player, client::Measure::MakeOwner);
}

void Host::remove(const std::string& city) { ask(&client::Session::remove, city); }

std::vector<client::CityEntry> Host::cities() {
  return ask(&client::Session::list, client::LobbyQuery{}).cities;
}

std::string Host::exported(const std::string& city) {
  return ask(&client::Session::export_as, city, "cty");
}

client::Replica Host::look_at(const std::string& city) {
  ask(&client::Session::join, city, client::JoinOptions{.spectate = true});
  client::Replica seen = *session_.city();
  session_.leave();
  return seen;
}

}  // namespace borough::desktop
