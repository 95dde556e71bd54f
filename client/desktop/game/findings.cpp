#include "client/desktop/game/findings.hpp"

#include <QPainterPath>
#include <QRegion>

#include "client/desktop/ui/theme.hpp"

namespace borough::desktop {
namespace {

void paint_works(QPainter& painter, const view::Camera& camera,
                 const std::vector<BuildCommand>& works) {
  const QRect map(0, 0, camera.map_size().width, camera.map_size().height);
  QRegion tiles;
  for (const BuildCommand& build : works) {
    const QPoint from(build.from.x, build.from.y);
    const QPoint to(build.to.x, build.to.y);
    if (map.contains(from) && map.contains(to)) tiles += QRect::span(from, to);
  }
  const QPainterPath outline = camera.outline(tiles);
  painter.strokePath(outline, QPen(theme::with_alpha(theme::kWindow, 170), 5));
  painter.setPen(QPen(theme::kAccent, 2.5));
  painter.setBrush(theme::with_alpha(theme::kAccent, 60));
  painter.drawPath(outline);
}

void paint_flag(QPainter& painter, const view::Camera& camera, TilePos tile, const QString& sign) {
  const QPointF tip = camera.to_screen({tile.x + 0.5, tile.y + 0.5});
  constexpr double kRadius = 14;
  const QRectF head(tip.x() - kRadius, tip.y() - 3 * kRadius, 2 * kRadius, 2 * kRadius);
  QPainterPath pin(tip);
  pin.arcTo(head, -30, 240);
  pin.closeSubpath();
  painter.setPen(QPen(theme::kWindow, 2));
  painter.setBrush(theme::kText);
  painter.drawPath(pin);
  painter.setFont(theme::font(16, QFont::Bold));
  painter.drawText(head, Qt::AlignCenter, sign);
}

}  // namespace

void paint_findings(QPainter& painter, const view::Camera& camera, const Findings& findings) {
  if (!findings.works.empty()) paint_works(painter, camera, findings.works);
  if (findings.fault) paint_flag(painter, camera, *findings.fault, "!");
  // The worst comes last, and so on top.
  for (auto number = static_cast<int>(findings.jams.size()); number > 0; --number)
    paint_flag(painter, camera, findings.jams[number - 1], QString::number(number));
}

}  // namespace borough::desktop
