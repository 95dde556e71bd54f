#include "client/desktop/game/map_input.hpp"

#include <QGuiApplication>
#include <QLineF>
#include <QMouseEvent>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace borough::desktop {
namespace {

constexpr double kSlopPixels = 6;
constexpr double kZoomPerNotch = 1.25;

std::optional<QPointF> direction_of(const QString& id, const QString& prefix) {
  if (id == prefix + "up") return QPointF(0, -1);
  if (id == prefix + "down") return QPointF(0, 1);
  if (id == prefix + "left") return QPointF(-1, 0);
  if (id == prefix + "right") return QPointF(1, 0);
  return std::nullopt;
}

// How far a point is outside a rectangle.
QPointF overshoot(QPointF point, const QRectF& inside) {
  return point - QPointF(std::max(inside.left(), std::min(point.x(), inside.right())),
                         std::max(inside.top(), std::min(point.y(), inside.bottom())));
}

}  // namespace

MapInput::MapInput(MapView& map, Pilot& pilot, Builder& builder, Preferences& preferences)
    : map_(map), pilot_(pilot), builder_(builder), preferences_(preferences) {
  map.setMouseTracking(true);
  map.setAttribute(Qt::WA_AcceptTouchEvents);
  map.installEventFilter(this);
  hold_.setSingleShot(true);
  hold_.setInterval(std::chrono::milliseconds(350));
  connect(&hold_, &QTimer::timeout, this, &MapInput::finger_held);
  const auto aim_again = [this] {
    if (pointer_ && !pilot_.is_touring()) point(*pointer_);
  };
  connect(&builder, &Builder::tool_changed, this, &MapInput::show_cursor_shape);
  connect(&builder, &Builder::tool_changed, this, aim_again);
  connect(&pilot, &Pilot::moved, this, aim_again);
}

bool MapInput::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: mouse_pressed(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseMove: slide(static_cast<QMouseEvent*>(event)->position()); return true;
    case QEvent::MouseButtonRelease:
      if (static_cast<QMouseEvent*>(event)->button() == button_) release(button_ == Qt::LeftButton);
      return true;
    case QEvent::Wheel: wheel_turned(*static_cast<QWheelEvent*>(event)); return true;
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
    case QEvent::TouchCancel:
      touched(*static_cast<QTouchEvent*>(event));
      return event->isAccepted();
    case QEvent::NativeGesture:
      if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
          pinch->gestureType() == Qt::ZoomNativeGesture)
        pilot_.pinch(pinch->position(), 1 + pinch->value());
      return true;
    case QEvent::Leave:
      if (pointer_ && !builder_.is_dragging()) dismiss_cursor();
      return false;
    case QEvent::FocusOut:
      held_.clear();
      steer();
      return false;
    default: return false;
  }
}

void MapInput::point(QPointF at) {
  pointer_ = at;
  key_cursor_ = false;
  const bool picks = builder_.picks_buildings();
  const std::optional<TilePos> building = picks ? map_.building_at(at) : std::nullopt;
  const view::Camera& camera = pilot_.camera();
  // A drag marks out ground, but only once it has left the building on which it began.
  if (building && building == builder_.anchor().value_or(*building)) {
    builder_.point_at(building, Aim::Sight);
  } else if (builder_.is_dragging()) {
    builder_.point_at(camera.nearest_tile(at));
  } else if (const TilePos tile = camera.tile_at(at); camera.map_size().contains(tile)) {
    builder_.point_at(tile, picks ? Aim::Sight : Aim::Ground);
  } else {
    builder_.point_at(std::nullopt);
  }
}

void MapInput::press(QPointF at, Gesture gesture) {
  gesture_ = gesture;
  last_ = at;
  point(at);
  if (gesture == Gesture::Painting) builder_.begin_drag();
}

void MapInput::slide(QPointF to) {
  if (gesture_ == Gesture::Undecided && QLineF(last_, to).length() > kSlopPixels) {
    gesture_ = Gesture::Panning;
    show_cursor_shape();
  }
  point(to);
  if (gesture_ == Gesture::Panning) pilot_.pan(to - std::exchange(last_, to));
  if (gesture_ == Gesture::Painting) steer();
}

void MapInput::release(bool primary) {
  const Gesture ended = std::exchange(gesture_, Gesture::None);
  button_ = Qt::NoButton;
  steer();
  show_cursor_shape();
  if (ended == Gesture::Painting ? builder_.is_dragging()
                                 : ended == Gesture::Undecided && primary) {
    builder_.use_tool();
  } else if (ended == Gesture::Undecided) {
    builder_.cancel();
  }
}

void MapInput::mouse_pressed(const QMouseEvent& event) {
  if (event.buttons() != event.button()) {
    builder_.drop_drag();
    return;
  }
  button_ = event.button();
  Gesture gesture = Gesture::Undecided;
  if (button_ == Qt::MiddleButton) gesture = Gesture::Panning;
  if (button_ == Qt::LeftButton && builder_.tool()) gesture = Gesture::Painting;
  press(event.position(), gesture);
}

void MapInput::wheel_turned(const QWheelEvent& event) {
  const bool swipe = event.phase() != Qt::NoScrollPhase ||
                     event.deviceType() == QInputDevice::DeviceType::TouchPad ||
                     preferences_.get(setting::kWheelPans);
  if (swipe && !event.modifiers().testFlag(Qt::ControlModifier)) {
    // Under X11, the pixels depend on the driver.
    const bool in_pixels = !event.pixelDelta().isNull() && QGuiApplication::platformName() != "xcb";
    pilot_.pan(in_pixels ? event.pixelDelta() : event.angleDelta() / 2);
    return;
  }
  const double notches = event.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
  pilot_.zoom_by(std::pow(kZoomPerNotch, notches), event.position());
  if (event.angleDelta().x() != 0) pilot_.pan(QPointF(event.angleDelta().x() / 2.0, 0));
}

void MapInput::touched(const QTouchEvent& event) {
  const QList<QEventPoint>& fingers = event.points();
  if (event.type() == QEvent::TouchCancel || fingers.size() != 1) {
    gesture_ = Gesture::None;
    builder_.drop_drag();
    dismiss_cursor();
    steer();
    if (fingers.size() != 2 || event.isBeginEvent() || event.isEndEvent()) return;
    const QLineF before(fingers[0].lastPosition(), fingers[1].lastPosition());
    const QLineF after(fingers[0].position(), fingers[1].position());
    pilot_.pan(after.center() - before.center());
    if (before.length() > 1) pilot_.pinch(after.center(), after.length() / before.length());
  } else if (event.type() == QEvent::TouchBegin) {
    press(fingers[0].position(), Gesture::Undecided);
    hold_.start();
  } else if (event.type() == QEvent::TouchUpdate) {
    slide(fingers[0].position());
  } else {
    hold_.stop();
    release(true);
    dismiss_cursor();
  }
}

void MapInput::finger_held() {
  if (gesture_ == Gesture::Undecided && builder_.tool()) press(last_, Gesture::Painting);
}

// A drag that reaches the window's edge pans, as a held key does.
void MapInput::steer() {
  constexpr double kEdge = 12;
  QPointF direction;
  for (const QPointF& held : std::as_const(held_)) direction += held;
  if (gesture_ == Gesture::Painting && builder_.is_dragging() && pointer_)
    direction += overshoot(*pointer_, QRectF(map_.rect()).adjusted(kEdge, kEdge, -kEdge, -kEdge)) /
                 (2 * kEdge);
  pilot_.steer({std::clamp(direction.x(), -1.0, 1.0), std::clamp(direction.y(), -1.0, 1.0)});
}

void MapInput::show_cursor_shape() {
  if (gesture_ == Gesture::Panning) {
    map_.setCursor(Qt::ClosedHandCursor);
  } else if (builder_.tool()) {
    map_.setCursor(Qt::CrossCursor);
  } else {
    map_.unsetCursor();
  }
}

bool MapInput::key_pressed(const QKeyEvent& press) {
  const QString id = preferences_.keys().id_for(press);
  const auto arrow = direction_of(id, "cursor_");
  if (id == "use_tool") {
    if (!press.isAutoRepeat()) use_tool_by_key();
  } else if (arrow && (builder_.tool() || key_cursor_)) {
    move_cursor(*arrow, press.modifiers().testFlag(Qt::ShiftModifier) ? 3 : 1);
  } else if (const auto direction = arrow ? arrow : direction_of(id, "pan_")) {
    map_.setFocus();  // So that losing it lets go of the key.
    held_[press.key()] = *direction;
    steer();
  } else {
    return false;
  }
  return true;
}

void MapInput::key_released(const QKeyEvent& release) {
  if (!release.isAutoRepeat() && held_.remove(release.key())) steer();
}

void MapInput::summon_cursor() {
  const view::Camera& camera = pilot_.camera();
  const QRectF window(map_.rect());
  pointer_.reset();
  key_cursor_ = true;
  const auto cursor = builder_.cursor();
  if (!cursor || !window.intersects(camera.outline(*cursor).boundingRect()))
    builder_.point_at(camera.nearest_tile(window.center()));
}

void MapInput::dismiss_cursor() {
  pointer_.reset();
  key_cursor_ = false;
  builder_.point_at(std::nullopt);
}

void MapInput::move_cursor(QPointF direction, int tiles) {
  summon_cursor();
  // Streets run diagonally on the screen. "Up" follows the one that goes up and to the right.
  Offset step{qRound(direction.x()), qRound(direction.y())};
  for (int turn = 0; turn < pilot_.camera().rotation(); ++turn) step = {step.dy, -step.dx};
  const TilePos moved = *builder_.cursor() + step * tiles;
  const Size size = pilot_.camera().map_size();
  builder_.point_at(
      TilePos{std::clamp(moved.x, 0, size.width - 1), std::clamp(moved.y, 0, size.height - 1)});

  const double across = map_.width() / 4.0;
  const double down = map_.height() / 4.0;
  pilot_.pan(-overshoot(pilot_.camera().outline(*builder_.cursor()).boundingRect().center(),
                        QRectF(across, down, 2 * across, 2 * down)));
}

void MapInput::use_tool_by_key() {
  const bool was_aimed = builder_.cursor().has_value();
  summon_cursor();
  if (!was_aimed) return;
  if (builder_.tool() && builder_.tool()->drag != DragShape::None && !builder_.is_dragging()) {
    builder_.begin_drag();
  } else {
    builder_.use_tool();
  }
}

}  // namespace borough::desktop
