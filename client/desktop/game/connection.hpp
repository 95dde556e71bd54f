#pragma once

#include <QObject>
#include <optional>
#include <utility>

#include "client/session/session.hpp"

namespace borough::desktop {

// A session that runs in Qt's event loop.
class Connection : public QObject {
  Q_OBJECT

 public:
  Connection(Link link, const client::Identity& identity)
      : session_(
            std::move(link), identity,
            {.wake =
                 [this] {
                   QMetaObject::invokeMethod(
                       this, [this] { session_.poll(); }, Qt::QueuedConnection);
                 },
             .state_changed = [this](client::ConnectionState state) { emit state_changed(state); },
             .city_changed = [this](const client::Changes& changes) { emit city_changed(changes); },
             .city_left = [this](const client::Error& why) { emit city_left(why); },
             .company_changed =
                 [this](const client::CompanyChanges& changes) { emit company_changed(changes); },
             .rejoined = [this](const client::CityEntry& entry) { emit rejoined(entry); }}) {}

  client::Session& session() { return session_; }

 signals:
  void state_changed(borough::client::ConnectionState state);
  void city_changed(const borough::client::Changes& changes);
  void city_left(const borough::client::Error& why);
  void company_changed(const borough::client::CompanyChanges& changes);
  void rejoined(const borough::client::CityEntry& entry);

 private:
  client::Session session_;
};

// Why the player can do nothing just now, if so.
inline std::optional<QString> trouble_with_connection(const client::Session& session) {
  if (session.state() == client::ConnectionState::Connected) return std::nullopt;
  return Connection::tr("Nothing can be done until the connection is back.");
}

template <typename Value>
using Answer = std::expected<Value, client::Error>;

}  // namespace borough::desktop
