#pragma once

#include <compare>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "client/desktop/view/studio.hpp"

namespace borough::view {

struct ChunkPos {
  int x = 0, y = 0;
  auto operator<=>(const ChunkPos&) const = default;

  constexpr PixelRect area() const {
    return PixelRect{0, 0, kChunkSide, kChunkSide}.moved(x * kChunkSide, y * kChunkSide);
  }
};

void for_each_chunk_in(PixelRect area, auto&& visit) {
  const auto chunk_of = [](int pixel) { return floor_of(static_cast<float>(pixel) / kChunkSide); };
  if (area.empty()) return;
  for (int y = chunk_of(area.top); y <= chunk_of(area.bottom - 1); ++y)
    for (int x = chunk_of(area.left); x <= chunk_of(area.right - 1); ++x) visit(ChunkPos{x, y});
}

// Draws chunks on a thread of its own, which sleeps while there is none to draw.
class ChunkWorker {
 public:
  // Rises with each change of the scene or the projection.
  using Edition = std::uint64_t;

  struct Order {
    std::shared_ptr<const Scene> scene{};
    Projection projection{};
    Edition edition = 0;
    std::deque<ChunkPos> chunks{};
  };
  struct Drawn {
    ChunkPos pos{};
    Edition edition = 0;
    Canvas canvas{};
  };

  ChunkWorker();
  ~ChunkWorker();

  // Replaces what is left of the last order. Chunks in hand or not yet collected are left out.
  void order(Order order);
  std::vector<Drawn> collect();
  // Draws a chunk on the calling thread. If none is left, it waits for the one in hand.
  void help(Studio& studio);

 private:
  void run();
  void draw_next(std::unique_lock<std::mutex>& lock, Studio& studio);

  std::mutex mutex_;
  std::condition_variable ordered_, delivered_;
  Order order_;
  std::vector<ChunkPos> in_hand_;
  std::vector<Drawn> drawn_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace borough::view
