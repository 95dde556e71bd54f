#pragma once

#include <QTimer>
#include <set>
#include <string>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/map_view.hpp"
#include "client/session/region.hpp"

namespace borough::desktop {

// Shows on the map which edge leads to which neighbour, and notices offers of a link.
class BorderSigns : public QObject {
  Q_OBJECT

 public:
  // It goes with the map.
  BorderSigns(client::Session& session, MapView& map, const view::Camera& camera);

 signals:
  void offered(const QString& city_name);

 private:
  void fetch();
  void paint(QPainter& painter) const;
  void paint_link(QPainter& painter, const client::Border& link) const;

  client::Session& session_;
  const client::Replica& city_;
  MapView& map_;
  const view::Camera& camera_;
  client::Region region_;
  std::set<std::string> offers_told_;
  QTimer refresh_;
};

}  // namespace borough::desktop
