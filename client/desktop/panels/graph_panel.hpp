#pragma once

#include <QWidget>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/city/reports.hpp"

namespace borough::desktop {

// One small chart for each series, each on its own scale, over one axis of time. Pointing at a
// date reads them all.
class Charts : public QWidget {
  Q_OBJECT

 public:
  Charts();
  void show_history(std::vector<Series> history, std::int64_t month);
  void set_yearly(bool yearly);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  const std::vector<std::int32_t>& entries_of(const Series& series) const;
  int longest() const;
  double x_of(int age) const;
  QString date_of(int age) const;
  void paint_chart(QPainter& painter, std::size_t index, const QRectF& box) const;
  void paint_axis(QPainter& painter, const QRectF& box) const;
  void describe();

  std::vector<Series> history_;
  std::int64_t month_ = 0;
  bool yearly_ = false;
  std::optional<int> pointed_age_;
};

class GraphPanel : public QWidget {
  Q_OBJECT

 public:
  GraphPanel();
  Charts& charts() { return *charts_; }

 private:
  Charts* charts_ = new Charts;
};

}  // namespace borough::desktop
