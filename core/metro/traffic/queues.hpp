#pragma once

#include <vector>

#include "core/metro/traffic/traffic.hpp"

// Which junction is to blame for the vehicles that stand. Looking changes nothing.
namespace borough::metro {

// All who are held up by one junction, however many others their queue reaches back through.
struct Queue {
  TilePos head{};
  int vehicles = 0;
  std::vector<LinkId> links{};
};

// The longest first.
std::vector<Queue> find_queues(const Traffic& traffic);

// The tiles in which a good part of a queue stands or has yet to pass, in scan order. Widening less
// would only move the queue on to the next junction.
std::vector<TilePos> way_of(const Traffic& traffic, const Queue& queue);

}  // namespace borough::metro
