#pragma once

#include <QHash>
#include <QTimer>
#include <cstdint>
#include <optional>

#include "client/desktop/game/builder.hpp"
#include "client/desktop/game/map_view.hpp"
#include "client/desktop/game/pilot.hpp"
#include "client/desktop/ui/preferences.hpp"

class QTouchEvent;

namespace borough::desktop {

// Turns mouse, trackpad, touch and movement keys into moves of the camera and of the tool.
class MapInput : public QObject {
  Q_OBJECT

 public:
  MapInput(MapView& map, Pilot& pilot, Builder& builder, Preferences& preferences);

  // False if the key is not one for panning or for the cursor.
  bool key_pressed(const QKeyEvent& press);
  void key_released(const QKeyEvent& release);
  // Puts a cursor in the middle for the arrow keys to move, unless there is one in sight.
  void summon_cursor();
  void dismiss_cursor();
  // On the screen, unless the keys are moving the cursor.
  std::optional<QPointF> pointer() const { return key_cursor_ ? std::nullopt : pointer_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  // A press is Undecided until it has moved far enough to pan, or is let go as a click.
  enum class Gesture : std::uint8_t { None, Undecided, Panning, Painting };

  void press(QPointF at, Gesture gesture);
  void slide(QPointF to);
  void release(bool primary);
  void point(QPointF at);
  void mouse_pressed(const QMouseEvent& event);
  void wheel_turned(const QWheelEvent& event);
  void touched(const QTouchEvent& event);
  void finger_held();
  void move_cursor(QPointF direction, int tiles);
  void use_tool_by_key();
  void steer();
  void show_cursor_shape();

  MapView& map_;
  Pilot& pilot_;
  Builder& builder_;
  Preferences& preferences_;
  Gesture gesture_ = Gesture::None;
  Qt::MouseButton button_ = Qt::NoButton;
  QPointF last_;
  std::optional<QPointF> pointer_;  // While the cursor follows a mouse or a finger.
  bool key_cursor_ = false;
  QHash<int, QPointF> held_;  // The direction of each panning key that is down.
  QTimer hold_;
};

}  // namespace borough::desktop
