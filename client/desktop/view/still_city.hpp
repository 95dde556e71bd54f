#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "client/desktop/view/chunk_worker.hpp"
#include "core/world/streets.hpp"

namespace borough::view {

// The picture of all that stands still, kept in chunks and redrawn only where it changes.
class StillCity {
 public:
  const TileMap& map() const { return map_; }
  // Empty unless the rules have lanes.
  const StreetLayer& streets() const { return streets_; }
  const Scene& scene() const { return scene_; }

  void set_map(const TileMap& map, art::Gallery& gallery);
  // Of the same size as the map.
  void set_streets(const StreetLayer& streets, art::Gallery& gallery);
  void set_has_nights(bool has_nights, art::Gallery& gallery);
  void set_tint(std::shared_ptr<const Tint> tint);
  void set_see_through(std::vector<TilePos> tiles, art::Gallery& gallery);

  // Fills the canvas with the best that there is, and has the rest drawn.
  void compose(Canvas& canvas, Projection projection);
  // Waits until the window is drawn as it should be, or until the time is up.
  void finish(PixelRect window, Projection projection,
              std::chrono::milliseconds patience = std::chrono::hours(1));
  bool is_sharp() const { return sharp_; }

 private:
  using Edition = ChunkWorker::Edition;

  struct Chunk {
    Canvas canvas{};
    Edition drawn = 0, changed = 0;
    bool is_current() const { return drawn != 0 && drawn >= changed; }
  };
  // The chunks of one projection. Only the newest layer is kept up to date.
  struct Layer {
    Projection projection{};
    Edition begun = 0;
    std::map<ChunkPos, Chunk> chunks{};
  };

  void refresh(TilePos pos, art::Gallery& gallery);
  void follow_power(art::Gallery& gallery);
  void redraw(PixelRect area);
  void redraw_ground(TileRect tiles, float height);
  void redraw_look(TilePos pos, art::Gallery& gallery);
  void touch_scene();

  void begin_layer(Projection projection);
  // Takes in what is drawn and orders what is not. True if the window needs nothing more.
  bool exchange(PixelRect window);
  // Returns the holes that are left.
  static std::vector<PixelRect> fill_from(const Layer& layer, const std::vector<PixelRect>& holes,
                                          Canvas& canvas, Projection projection);
  void fill_flat(PixelRect hole, Canvas& canvas, Projection projection) const;

  TileMap map_;
  StreetLayer streets_;
  Scene scene_;
  std::shared_ptr<const Scene> published_;
  Edition edition_ = 1;
  std::vector<Layer> layers_;  // The newest first.
  Projection last_projection_;
  bool sharp_ = false;
  ChunkWorker worker_;
};

}  // namespace borough::view
