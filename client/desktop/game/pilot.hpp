#pragma once

#include <QObject>
#include <QRandomGenerator>
#include <optional>

#include "client/desktop/view/camera.hpp"
#include "core/world/tile_map.hpp"

namespace borough::desktop {

// Moves the camera: at once for the hand, smoothly for keys and jumps, and by itself on a tour.
// Any move by the player ends the tour.
class Pilot : public QObject {
  Q_OBJECT

 public:
  // Starts over the thick of the city, or over dry land.
  explicit Pilot(const TileMap& map);

  const view::Camera& camera() const { return camera_; }
  // Whether the whole map is in view from the start.
  bool shows_whole_map() const;
  void fit_to(QSize viewport, double pixel_ratio);

  void look_at(QPointF ground);
  void pan(QPointF pixels);
  void pinch(QPointF about, double factor);
  void rotate(int quarter_turns);

  void glide_to(TilePos tile);
  // The same, but not by the player's own hand.
  void accompany(TilePos tile);
  void zoom_by(double factor, std::optional<QPointF> about = std::nullopt);
  // Keeps panning, as while a key is held. Each part is from -1 to 1.
  void steer(QPointF direction);

  bool is_touring() const { return touring_; }
  void set_touring(bool touring);
  // A touring camera goes there and stays a while. Only an urgent event cuts such a stay short.
  void attend(TilePos event, bool urgent);
  // A touring camera keeps up with something that moves.
  void follow(TilePos quarry);

  // Until the player takes over, the camera keeps to wherever chase() last said.
  void set_chasing(bool chasing);
  void chase(QPointF ground);

  bool is_moving() const;
  // Also while a tour rests between moves.
  bool wants_steps() const { return touring_ || is_moving(); }
  void step(double seconds);

 signals:
  void moved();
  void taken_over();
  void touring_changed(bool touring);

 private:
  struct Glide {
    QPointF from{}, to{};
    double seconds = 0, elapsed = 0;
  };

  void take_over();
  void start_glide(TilePos tile, double seconds);
  void step_chase(double seconds);
  void step_tour(double seconds);
  void zoom_now(QPointF about, double factor);

  const TileMap& map_;
  double opening_zoom_;
  view::Camera camera_;
  std::optional<Glide> glide_;
  std::optional<QPointF> chased_;
  QPointF steering_;
  QPointF zoom_point_;
  double zoom_owed_ = 0;  // The logarithm of the factor still to apply.
  bool touring_ = false, chasing_ = false;
  double rest_ = 0;  // Seconds until the tour moves on.
  QRandomGenerator chance_ = QRandomGenerator::securelySeeded();
};

}  // namespace borough::desktop
