#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <map>
#include <optional>
#include <vector>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/map_view.hpp"

namespace borough::desktop {

// Each player has the same colour in every window.
QColor colour_of(client::PlayerId player);

// The other players on the map: their cursors and ghosts, pings, markers and proposals. It also
// tells them where we point, and can keep the camera where one of them is looking.
class CompanyLayer : public QObject {
  Q_OBJECT

 public:
  CompanyLayer(Connection& connection, MapView& map, Pilot& pilot, const Builder& builder);

  std::optional<client::PlayerId> followed() const { return followed_; }
  // Until that player leaves, or we move the camera ourselves.
  void follow(std::optional<client::PlayerId> player);

 signals:
  void followed_changed();

 private:
  struct Ping {
    client::Post post{};
    QElapsedTimer age{};
  };

  void show_changes(const client::CompanyChanges& changes);
  void keep_up();
  void send_cursor();
  std::vector<TileRect> ghost_of(const BuildCommand& build) const;

  void paint(QPainter& painter);
  void paint_ghost(QPainter& painter, const std::vector<TileRect>& ghost,
                   const QColor& colour) const;
  void paint_cursor(QPainter& painter, const client::Person& person, const client::Cursor& cursor);
  void paint_marker(QPainter& painter, const client::Post& marker) const;
  void paint_ping(QPainter& painter, const Ping& ping) const;
  QPointF middle_of(TilePos tile) const;

  client::Session& session_;
  const client::Replica& city_;
  MapView& map_;
  Pilot& pilot_;
  const Builder& builder_;

  // Worked out when they are first drawn.
  std::map<client::PlayerId, std::vector<TileRect>> ghosts_;
  std::map<std::uint64_t, std::vector<TileRect>> proposed_;
  std::vector<Ping> pings_;
  std::optional<client::PlayerId> followed_;
  double followed_zoom_ = 0;
  client::Cursor sent_;
  QTimer next_cursor_, next_ripple_;
};

}  // namespace borough::desktop
