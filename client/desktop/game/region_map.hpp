#pragma once

#include <QElapsedTimer>
#include <QMap>
#include <QTimer>
#include <array>
#include <map>
#include <string>

#include "client/desktop/ui/widgets.hpp"
#include "client/session/region.hpp"

namespace borough::desktop {

// Linked cities side by side, with their commuters moving between them.
class RegionMap : public QWidget {
  Q_OBJECT

 public:
  RegionMap();

  // A city without a thumbnail keeps the picture that it had.
  void show_region(const client::Region& region);
  QSize sizeHint() const override { return {900, 620}; }

 signals:
  void city_chosen(const std::string& id);
  void edge_chosen(borough::Side side);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  struct Plot {
    QPointF cell{};   // East and south of the first city.
    QPointF heart{};  // Where its buildings are, from the middle of its cell.
    QPushButton* plate = nullptr;
    TileMap tiles{};
    QImage picture{};
    QPixmap fitted{};
  };

  std::map<std::string, QPointF> cells_of_cities() const;
  QString short_name(const std::string& id) const;
  void show_city(const client::CityEntry& city, Plot& plot);
  void arrange();
  QPointF isometric(QPointF cell) const;
  QPointF place_of(QPointF cell) const;
  QPolygonF diamond_at(QPointF cell, double side) const;
  const std::string* city_at(QPointF point) const;
  void paint_city(QPainter& painter, const std::string& id, Plot& plot);
  void paint_offer(QPainter& painter, Side side) const;
  void paint_flow(QPainter& painter, const client::Border& border) const;

  client::Region region_;
  std::map<std::string, Plot> plots_;
  std::array<QPushButton*, kSides.size()> vacancies_{};
  QMap<Side, QString> offers_;
  std::string hovered_;
  QPointF origin_;
  double pitch_ = 0;  // The width of a cell on the screen.
  QTimer animation_;
  QElapsedTimer clock_;
};

QString edge_text(Side side);
void paint_tag(QPainter& painter, QPointF middle, const QString& text, const QColor& colour);

}  // namespace borough::desktop
