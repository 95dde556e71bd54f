#include "client/desktop/view/chunk_worker.hpp"

#include <algorithm>
#include <utility>

namespace borough::view {

ChunkWorker::ChunkWorker() : thread_([this] { run(); }) {}

ChunkWorker::~ChunkWorker() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  ordered_.notify_one();
  thread_.join();
}

void ChunkWorker::order(Order order) {
  const std::scoped_lock lock(mutex_);
  if (order.projection == order_.projection) {
    for (const ChunkPos pos : in_hand_) std::erase(order.chunks, pos);
    for (const Drawn& drawn : drawn_) std::erase(order.chunks, drawn.pos);
  }
  order_ = std::move(order);
  if (!order_.chunks.empty()) ordered_.notify_one();
}

std::vector<ChunkWorker::Drawn> ChunkWorker::collect() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(drawn_, {});
}

void ChunkWorker::help(Studio& studio) {
  std::unique_lock lock(mutex_);
  if (order_.chunks.empty())
    delivered_.wait(lock, [this] { return in_hand_.empty(); });
  else
    draw_next(lock, studio);
}

void ChunkWorker::run() {
  Studio studio;
  std::unique_lock lock(mutex_);
  for (;;) {
    ordered_.wait(lock, [this] { return stopping_ || !order_.chunks.empty(); });
    if (stopping_) return;
    draw_next(lock, studio);
  }
}

void ChunkWorker::draw_next(std::unique_lock<std::mutex>& lock, Studio& studio) {
  const std::shared_ptr<const Scene> scene = order_.scene;
  const Projection projection = order_.projection;
  Drawn drawn{order_.chunks.front(), order_.edition};
  order_.chunks.pop_front();
  in_hand_.push_back(drawn.pos);

  lock.unlock();
  drawn.canvas = studio.draw(*scene, projection, drawn.pos.area(), kBackdrop);
  lock.lock();

  in_hand_.erase(std::ranges::find(in_hand_, drawn.pos));
  drawn_.push_back(std::move(drawn));
  delivered_.notify_one();
}

}  // namespace borough::view
