#pragma once

#include <array>
#include <cstdint>

#include "core/classic/city.hpp"

namespace borough::classic {

// The traffic of each block beside one column, as it was when the scan passed it. Spare blocks
// follow, for a vector loop to read and for what the scan did not see.
using PassingTraffic = std::array<std::uint8_t, (kMaxMapSide + TileMap::kSpareTiles) / 2>;

// Trips that zones have set out on. They are driven together, which is far quicker than one by
// one, and comes to the same as long as it is done before the routes change.
class TripQueue {
 public:
  bool full() const { return count_ == Routes::kMaxTripsAtOnce; }
  void clear() { count_ = 0; }

  // In scan order. Takes the condition, so that the caller need not branch on it.
  void add_if(bool travels, Routes::Place centre, const Routes::Trip& trip) {
    trips_[count_] = trip;
    centres_[count_] = centre;
    count_ += static_cast<std::size_t>(travels);
  }

  // Empties the queue, and keeps the positions that the arrivals saved.
  void drive(const Routes& routes);
  // C18, for the trips from one column. To be called for each column in turn after drive().
  void lay_traffic(City& city, int x, PassingTraffic& passing);

 private:
  // A whole journey's worth is always copied, of which only some is kept.
  static constexpr std::size_t kCopied = Routes::kMaxSaved + 1;
  static constexpr std::size_t kMaxPositions = (Routes::kMaxTripsAtOnce + 1) * kCopied;

  std::size_t count_ = 0;
  std::array<Routes::Trip, Routes::kMaxTripsAtOnce> trips_;
  std::array<Routes::Place, Routes::kMaxTripsAtOnce> centres_;
  std::array<Routes::Journey, Routes::kMaxTripsAtOnce + 1> journeys_;

  std::size_t laid_ = 0;
  std::array<Routes::Place, kMaxPositions> positions_, origins_;
};

// C19.
void fade_traffic(FineLayer& traffic);

}  // namespace borough::classic
