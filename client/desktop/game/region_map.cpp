#include "client/desktop/game/region_map.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <utility>
#include <vector>

#include "client/desktop/game/minimap.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"
#include "core/world/catalogue.hpp"

namespace borough::desktop {
namespace {

// In cells.
constexpr double kCitySide = 0.95, kVacancySide = 0.28, kVacancyDistance = 0.67;
constexpr int kCityPictureWidth = 1100;

QPointF step_toward(Side side) { return QPoint(toward(side).dx, toward(side).dy); }

QPointF centre_of_buildings(const TileMap& map) {
  const Size size = map.size();
  QPointF sum;
  int buildings = 0;
  whole(size).for_each([&](TilePos pos) {
    if (traits(map.at(pos).id).building == Building::None) return;
    sum += QPointF((pos.x + 0.5) / size.width - 0.5, (pos.y + 0.5) / size.height - 0.5);
    ++buildings;
  });
  return sum * kCitySide / std::max(buildings, 1);
}

// The corner furthest from the buildings.
QPointF clear_of(QPointF heart) {
  return QPointF(heart.x() > 0 ? -1 : 1, heart.y() > 0 ? -1 : 1) * 0.24;
}

// A sample of a large map has no whole buildings to draw.
QImage picture_of(const client::CityEntry& city) {
  return city.thumbnail.size() == city.size ? view::city_picture(city.thumbnail, kCityPictureWidth)
                                            : QImage();
}

void paint_arrowhead(QPainter& painter, const QPainterPath& path, double size) {
  painter.save();
  painter.translate(path.pointAtPercent(1));
  painter.rotate(-path.angleAtPercent(1));
  painter.drawPolygon(QPolygonF{{size, 0}, {-size / 2, size * 0.8}, {-size / 2, -size * 0.8}});
  painter.restore();
}

}  // namespace

void paint_tag(QPainter& painter, QPointF middle, const QString& text, const QColor& colour) {
  painter.setFont(theme::font(13, QFont::DemiBold));
  QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 20, 24);
  box.moveCenter(middle);
  painter.setPen(QPen(colour, 1.5));
  painter.setBrush(theme::with_alpha(theme::kWindow, 235));
  painter.drawRoundedRect(box, 12, 12);
  painter.drawText(box, Qt::AlignCenter, text);
}

QString edge_text(Side side) {
  return QStringList{RegionMap::tr("North"), RegionMap::tr("East"), RegionMap::tr("South"),
                     RegionMap::tr("West")}
      .at(std::to_underlying(side));
}

RegionMap::RegionMap() {
  setAccessibleName(tr("Map of the region"));
  setMouseTracking(true);
  setMinimumSize(420, 300);
  for (const Side side : kSides) {
    QPushButton* button =
        make_button(Icon::Plus, edge_text(side), [this, side] { emit edge_chosen(side); }, "row");
    set_name(button, tr("Link a city: %1").arg(edge_text(side)));
    button->setParent(this);
    button->hide();
    vacancies_[std::to_underlying(side)] = button;
  }
  connect(&animation_, &QTimer::timeout, this, qOverload<>(&QWidget::update));
  animation_.start(std::chrono::milliseconds(40));
  clock_.start();
}

// Links need not make a flat grid. A city whose cell is taken is left off the map.
std::map<std::string, QPointF> RegionMap::cells_of_cities() const {
  std::map<std::string, QPointF> cells{{region_.cities.front().id, {}}};
  for (const client::Border& border : region_.borders) {
    const auto from = cells.find(border.city);
    if (!border.agreed || from == cells.end()) continue;
    const QPointF cell = from->second + step_toward(border.side);
    if (std::ranges::none_of(cells, [&](const auto& taken) { return taken.second == cell; }))
      cells.emplace(border.neighbour, cell);
  }
  return cells;
}

void RegionMap::show_region(const client::Region& region) {
  region_ = region;
  const auto cells = cells_of_cities();
  std::erase_if(plots_, [&](const auto& plot) {
    if (!cells.contains(plot.first)) delete plot.second.plate;
    return !cells.contains(plot.first);
  });
  for (const auto& [id, cell] : cells) {
    plots_[id].cell = cell;
    show_city(region_.city(id), plots_[id]);
  }
  const client::CityEntry& here = region_.cities.front();
  std::set<Side> free(kSides.begin(), kSides.end());
  offers_.clear();
  for (const client::Border& border : region_.borders) {
    if (border.city != here.id) continue;
    free.erase(border.side);
    if (!border.agreed)
      offers_[border.side] = tr("Offered to %1").arg(short_name(border.neighbour));
  }
  for (const client::Border& border : region_.borders)
    if (!border.agreed && border.neighbour == here.id && free.erase(opposite(border.side)) > 0)
      offers_[opposite(border.side)] = tr("%1 offers a link").arg(short_name(border.city));
  setAccessibleDescription(offers_.values().join('\n'));
  for (const Side side : kSides)
    vacancies_[std::to_underlying(side)]->setVisible(here.role == client::Role::Owner &&
                                                     free.contains(side));
  arrange();
}

QString RegionMap::short_name(const std::string& id) const {
  return fontMetrics().elidedText(to_qt(region_.city(id).name), Qt::ElideRight, 150);
}

void RegionMap::show_city(const client::CityEntry& city, Plot& plot) {
  const bool is_here = city.id == region_.cities.front().id;
  if (plot.plate == nullptr) {
    plot.plate =
        make_button({}, [this, id = city.id] { emit city_chosen(id); }, is_here ? "primary" : "");
    plot.plate->setParent(this);
    plot.plate->show();
  }
  const QString name = to_qt(city.name);
  const bool is_private = city.role == client::Role::None;
  plot.plate->setText(plain_caption(
      is_private ? tr("%1 · private").arg(short_name(city.id))
                 : tr("%1 · %2 people").arg(short_name(city.id), count_text(city.population))));
  set_name(plot.plate, is_here ? tr("Back to %1").arg(name) : tr("Go to %1").arg(name));

  if (city.thumbnail.size().area() == 0 || city.thumbnail == plot.tiles) return;
  plot.tiles = city.thumbnail;
  plot.heart = centre_of_buildings(plot.tiles);
  in_background(
      this, [city] { return picture_of(city); },
      [this, id = city.id](const QImage& picture) {
        if (!plots_.contains(id)) return;
        plots_[id].picture = picture;
        plots_[id].fitted = {};
      });
}

void RegionMap::arrange() {
  if (plots_.empty()) return;
  QRectF bounds;
  const auto include = [&](QPointF cell, double side) {
    bounds |= QRectF(isometric(cell) - QPointF(side / 2, side / 4), QSizeF(side, side / 2));
  };
  for (const auto& [id, plot] : plots_) include(plot.cell, kCitySide);
  for (const Side side : kSides)
    if (!vacancies_[std::to_underlying(side)]->isHidden() || offers_.contains(side))
      include(step_toward(side) * kVacancyDistance, kVacancySide);
  pitch_ = std::min((width() - 24) / bounds.width(), (height() - 90) / bounds.height());
  origin_ = QRectF(rect()).center() - bounds.center() * pitch_;

  const auto centre = [](QWidget* button, QPointF middle) {
    button->adjustSize();
    button->move(middle.toPoint() - button->rect().center());
  };
  for (const auto& [id, plot] : plots_)
    centre(plot.plate, place_of(plot.cell + clear_of(plot.heart)));
  for (const Side side : kSides)
    centre(vacancies_[std::to_underlying(side)], place_of(step_toward(side) * kVacancyDistance));
}

// Cells have the shape of the first city.
QPointF RegionMap::isometric(QPointF cell) const {
  const Size size = region_.cities.front().size;
  const double east = size.area() > 0 ? 1.0 * size.width / (size.width + size.height) : 0.5;
  const double x = cell.x() * east;
  const double y = cell.y() * (1 - east);
  return {x - y, (x + y) / 2};
}

QPointF RegionMap::place_of(QPointF cell) const { return origin_ + isometric(cell) * pitch_; }

QPolygonF RegionMap::diamond_at(QPointF cell, double side) const {
  QPolygonF corners;
  for (const QPointF corner : {QPointF(-1, -1), QPointF(1, -1), QPointF(1, 1), QPointF(-1, 1)})
    corners << place_of(cell + corner * side / 2);
  return corners;
}

const std::string* RegionMap::city_at(QPointF point) const {
  for (const auto& [id, plot] : plots_)
    if (diamond_at(plot.cell, kCitySide).containsPoint(point, Qt::OddEvenFill)) return &id;
  return nullptr;
}

void RegionMap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QRadialGradient glow(QRectF(rect()).center(), width() * 0.6);
  glow.setStops({{0, theme::kRaised}, {1, theme::kWindow}});
  painter.setPen(Qt::NoPen);
  painter.setBrush(glow);
  painter.drawRoundedRect(rect(), 9, 9);

  painter.setPen(QPen(theme::with_alpha(theme::kMuted, 140), 1.2, Qt::DashLine));
  painter.setBrush(theme::with_alpha(theme::kMuted, 14));
  for (const Side side : kSides)
    if (!vacancies_[std::to_underlying(side)]->isHidden())
      painter.drawPolygon(diamond_at(step_toward(side) * kVacancyDistance, kVacancySide));

  std::multimap<double, std::string> far_first;
  for (const auto& [id, plot] : plots_) far_first.emplace(isometric(plot.cell).y(), id);
  for (const auto& [depth, id] : far_first) paint_city(painter, id, plots_.at(id));
  for (const client::Border& border : region_.borders) paint_flow(painter, border);
  for (const Side side : offers_.keys()) paint_offer(painter, side);
}

void RegionMap::paint_offer(QPainter& painter, Side side) const {
  const QPointF cell = step_toward(side) * kVacancyDistance;
  QPen marching(theme::kAccent, 2, Qt::DashLine);
  marching.setDashOffset(static_cast<double>(clock_.elapsed()) / -150);
  painter.setPen(marching);
  painter.setBrush(theme::with_alpha(theme::kAccent, 40));
  painter.drawPolygon(diamond_at(cell, kVacancySide));
  paint_tag(painter, place_of(cell), offers_[side], theme::kAccent);
}

void RegionMap::paint_city(QPainter& painter, const std::string& id, Plot& plot) {
  const QPolygonF ground = diamond_at(plot.cell, kCitySide);
  const QRectF box = ground.boundingRect();
  if (id == hovered_) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::with_alpha(theme::kAccent, 90));
    painter.drawPolygon(diamond_at(plot.cell, kCitySide + 0.05));
  }
  if (plot.tiles.size().area() == 0) {
    painter.setPen(QPen(theme::kMuted, 1.2));
    painter.setBrush(theme::kLine);
    painter.drawPolygon(ground);
    return;
  }
  const double density = devicePixelRatioF();
  if (std::abs(plot.fitted.width() - box.width() * density) > 2 * density) {
    plot.fitted = plot.picture.isNull()
                      ? diamond_picture(view::flat_map(plot.tiles), box.size().toSize(), density, 0)
                      : QPixmap::fromImage(plot.picture.scaledToWidth(qRound(box.width() * density),
                                                                      Qt::SmoothTransformation));
    plot.fitted.setDevicePixelRatio(density);
  }
  painter.drawPixmap(QPointF(box.left(), box.bottom() - plot.fitted.height() / density),
                     plot.fitted);
}

// The arcs of one link's two directions rise to different heights.
void RegionMap::paint_flow(QPainter& painter, const client::Border& border) const {
  if (!border.flow || border.flow->commuters == 0 || !plots_.contains(border.city) ||
      !plots_.contains(border.neighbour))
    return;
  const Plot& home = plots_.at(border.city);
  const Plot& work = plots_.at(border.neighbour);
  const QLineF way(place_of(home.cell + home.heart), place_of(work.cell + work.heart));
  const bool is_high = border.side == Side::East || border.side == Side::South;
  QPainterPath arc(way.pointAt(0.12) - QPointF(0, pitch_ * 0.025));
  arc.quadTo(way.center() - QPointF(0, pitch_ * (is_high ? 0.2 : 0.07)),
             way.pointAt(0.88) - QPointF(0, pitch_ * 0.04));

  const QColor colour = border.city == region_.cities.front().id ? theme::kAccent : theme::kInfo;
  const double root = std::sqrt(border.flow->commuters);
  const double breadth = std::min(3 + root / 4, 9.0);
  painter.strokePath(
      arc, QPen(theme::with_alpha(theme::kWindow, 190), breadth + 4, Qt::SolidLine, Qt::RoundCap));
  painter.strokePath(arc, QPen(colour, breadth, Qt::SolidLine, Qt::RoundCap));
  painter.setPen(QPen(theme::with_alpha(theme::kWindow, 190), 1.5));
  painter.setBrush(colour);
  paint_arrowhead(painter, arc, breadth + 6);

  const int dots = std::clamp(static_cast<int>(root / 2), 1, 9);
  const double travelled =
      region_.city(border.city).running ? static_cast<double>(clock_.elapsed()) / 3000 : 0;
  painter.setPen(Qt::NoPen);
  for (int dot = 0; dot < dots; ++dot) {
    const double along = std::fmod(travelled + (dot + 0.5) / dots, 1);
    painter.setBrush(
        theme::with_alpha(Qt::white, qRound(255 * std::sqrt(std::sin(along * std::numbers::pi)))));
    painter.drawEllipse(arc.pointAtPercent(along), breadth / 3 + 1, breadth / 3 + 1);
  }
  paint_tag(painter, arc.pointAtPercent(0.5) - QPointF(0, breadth + 18),
            tr("%1 commuting").arg(count_text(border.flow->commuters)), colour);
}

void RegionMap::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void RegionMap::mouseMoveEvent(QMouseEvent* event) {
  const std::string* id = city_at(event->position());
  hovered_ = id != nullptr ? *id : std::string();
  setCursor(id != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void RegionMap::mouseReleaseEvent(QMouseEvent* event) {
  const std::string* id = city_at(event->position());
  if (id != nullptr && event->button() == Qt::LeftButton) emit city_chosen(*id);
}

}  // namespace borough::desktop
