#include "client/desktop/game/border_signs.hpp"

#include <QPainter>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

#include "client/desktop/game/region_map.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/theme.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/edges.hpp"

namespace borough::desktop {

BorderSigns::BorderSigns(client::Session& session, MapView& map, const view::Camera& camera)
    : QObject(&map), session_(session), city_(*session.city()), map_(map), camera_(camera) {
  connect(&map, &MapView::painted, this, [this](QPainter* painter) { paint(*painter); });
  connect(&refresh_, &QTimer::timeout, this, &BorderSigns::fetch);
  // There may be thousands of spectators, and each asking costs the server a query.
  refresh_.start(std::chrono::seconds(session.entry().role >= client::Role::Builder ? 5 : 120));
  fetch();
}

void BorderSigns::fetch() {
  if (session_.state() != client::ConnectionState::Connected) return;
  session_.region({}, false, while_alive(this, [this](const Answer<client::Region>& region) {
                    if (!region) return;
                    region_ = *region;
                    map_.update();
                    for (const client::Border& border : region_.borders)
                      if (!border.agreed && border.neighbour == session_.entry().id &&
                          offers_told_.insert(border.city).second)
                        emit offered(to_qt(region_.city(border.city).name));
                  }));
}

void BorderSigns::paint(QPainter& painter) const {
  for (const client::Border& border : region_.borders)
    if (border.agreed && border.city == session_.entry().id) paint_link(painter, border);
}

// An arrow off the map at each gate. The name is at the one nearest to the camera.
void BorderSigns::paint_link(QPainter& painter, const client::Border& link) const {
  const QPointF out = QPoint(toward(link.side).dx, toward(link.side).dy);
  const QPointF along(out.y(), out.x());
  std::vector<QPointF> edge;
  std::vector<QPointF> gates;
  edge_of(city_.tiles.size(), link.side).for_each([&](TilePos pos) {
    const TileTraits& tile = traits(city_.tiles.at(pos).id);
    edge.emplace_back(pos.x + 0.5, pos.y + 0.5);
    if (((tile.road | tile.rail) & bit_of(opposite(link.side))) != 0) gates.push_back(edge.back());
  });
  const QPointF nearest = std::ranges::min(gates.empty() ? edge : gates, {}, [this](QPointF place) {
    return QLineF(place, camera_.centre()).length();
  });

  painter.setPen(QPen(theme::kWindow, 1));
  painter.setBrush(theme::kAccent);
  for (const QPointF gate : gates.empty() ? std::vector{nearest} : gates) {
    QPolygonF arrow;
    for (const QPointF corner :
         {out * 0.7 + along * 0.5, out * 1.6, out * 0.7 - along * 0.5, out * 0.95})
      arrow << camera_.to_screen(gate + corner);
    painter.drawPolygon(arrow);
  }
  const QString name =
      map_.fontMetrics().elidedText(to_qt(region_.city(link.neighbour).name), Qt::ElideRight, 200);
  const bool needs_way = gates.empty() && session_.entry().role >= client::Role::Builder;
  const QString text = needs_way ? tr("Lead a road here, for %1").arg(name) : tr("To %1").arg(name);
  const QPointF tip = camera_.to_screen(nearest + out * 1.6);
  const QPointF away = tip - camera_.to_screen(nearest);
  const double half_width = map_.fontMetrics().horizontalAdvance(text) / 2.0 + 8;
  paint_tag(painter,
            tip + QPointF(std::copysign(half_width, away.x()), std::copysign(14, away.y())), text,
            theme::kAccent);
}

}  // namespace borough::desktop
