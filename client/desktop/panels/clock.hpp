#pragma once

#include <QWidget>
#include <cstdint>

namespace borough::desktop {

// As "06:05".
QString time_of_day_text(std::int64_t minute);

// The time of day, under the sun or the moon on its way over the sky.
class Clock : public QWidget {
  Q_OBJECT

 public:
  Clock();
  void show_time(std::int64_t minute);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  int minute_ = -1;
};

}  // namespace borough::desktop
