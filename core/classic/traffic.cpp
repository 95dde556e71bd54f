#include "core/classic/traffic.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <limits>

#include "core/classic/movers/aircraft.hpp"

namespace borough::classic {
namespace {

constexpr unsigned kTrafficPerTrip = 50;
constexpr unsigned kJam = 240;
constexpr std::uint64_t kOneInSix = std::numeric_limits<std::uint64_t>::max() / 6;
constexpr Routes::Place kPastEveryColumn{std::numeric_limits<std::uint32_t>::max()};

constexpr unsigned ones_if(bool condition) { return -static_cast<unsigned>(condition); }

// Knuth's 64-bit linear congruence: two instructions, and good in its high bits.
constexpr std::uint64_t next_throw(std::uint64_t dice) {
  return dice * 6364136223846793005U + 1442695040888963407U;
}

}  // namespace

void TripQueue::drive(const Routes& routes) {
  routes.drive({trips_.data(), count_}, journeys_);
  const auto* journeys = reinterpret_cast<const std::byte*>(journeys_.data());
  std::size_t kept = 0;
  for (std::size_t trip = 0; trip < count_; ++trip) {
    const auto saved = static_cast<std::size_t>(std::max(journeys_[trip].saved_count, 0));
    const std::size_t first =
        trip * sizeof(Routes::Journey) + (Routes::kMaxSaved - saved) * sizeof(Routes::Place);
    std::memcpy(&positions_[kept], journeys + first, kCopied * sizeof(Routes::Place));
    std::fill_n(&origins_[kept], kCopied, Routes::Place{centres_[trip]});
    kept += saved;
  }
  origins_[kept] = kPastEveryColumn;
  count_ = 0;
  laid_ = 0;
}

// Masks stand in for branches here, none of which could be predicted.
void TripQueue::lay_traffic(City& city, int x, PassingTraffic& passing) {
  const Routes& routes = city.land.routes();
  const Routes::Place next_column = routes.place_of({x + 1, 0});
  const auto height = static_cast<unsigned>(city.maps.traffic.size().height);
  const unsigned column_end = (x / 2 + 1) * height;
  std::uint8_t* const blocks = city.maps.traffic.cells().data();
  std::memcpy(passing.data(), blocks + column_end - height, height);
  if (origins_[laid_] >= next_column) return;

  std::uint64_t dice = city.random.bits();
  std::uint32_t jam = 0;
  std::size_t next = laid_;
  for (; origins_[next] < next_column; ++next) {
    const Routes::Place place = positions_[next];
    const TilePos pos = routes.pos_of(place);
    const auto row = static_cast<unsigned>(pos.y);
    const unsigned block = static_cast<unsigned>(pos.x) / 2 * height + row / 2;
    const unsigned on_road = ones_if(routes.takes_traffic(place));
    const unsigned sum = blocks[block] + (kTrafficPerTrip & on_road);
    dice = next_throw(dice);
    const unsigned jammed = ones_if((sum & on_road & ones_if(dice < kOneInSix)) > kJam);
    const auto traffic = static_cast<std::uint8_t>(sum ^ ((sum ^ kJam) & jammed));
    jam ^= (jam ^ static_cast<std::uint32_t>(place)) & jammed;
    blocks[block] = traffic;

    const unsigned blocks_ahead = height - (routes.pos_of(origins_[next]).y + 1U) / 2;
    const unsigned ahead_of_scan = ones_if(column_end - 1 - block < blocks_ahead);
    passing[height ^ ((height ^ (row / 2)) & ahead_of_scan)] = traffic;
  }
  laid_ = next;
  if (jam != 0) send_helicopter(city.movers, routes.pos_of(Routes::Place{jam}));
}

void fade_traffic(FineLayer& traffic) {
  for (std::uint8_t& block : traffic.cells()) {
    const std::uint8_t loss = block > 200 ? 34 : 24;
    block -= std::min(block, loss);
  }
}

}  // namespace borough::classic
