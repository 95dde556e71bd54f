#pragma once

#include <vector>

#include "client/desktop/ui/widgets.hpp"
#include "core/city/reports.hpp"

namespace borough::desktop {

// A line for each reading, with a button where it is about a place.
class ReadingList : public QWidget {
  Q_OBJECT

 public:
  ReadingList();
  void show_readings(const std::vector<Reading>& readings);

 signals:
  void place_chosen(borough::TilePos place);

 private:
  void add_row(std::size_t index);

  QVBoxLayout* rows_ = make_column({}, 8);
  std::vector<Reading> shown_;
  std::vector<QLabel*> values_;
};

}  // namespace borough::desktop
