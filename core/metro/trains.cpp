#include "core/metro/trains.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/metro/city.hpp"
#include "core/metro/traffic/sights.hpp"

namespace borough::metro {
namespace {

// More trains than one for so many tiles of track would only be in each other's way.
constexpr int kTrackForATrain = 12;
constexpr int kTicksGathering = 64;
// A rider gets off so many tiles from where it is going, rather than wait for another train.
constexpr int kTilesWorthWalking = 5;
constexpr std::size_t kLongestRun = 4 * std::size_t{kMaxMapSide};

// The stops that a train makes on its way, for the riders who are going that way too.
class Timetable {
 public:
  explicit Timetable(std::vector<TilePos> track) : track_(std::move(track)), stops_(track_.size()) {
    for (int along = 0; along < std::ssize(track_); ++along)
      by_tile_.emplace_back(track_[along], along);
    std::ranges::sort(by_tile_);
    stops_.back() = true;
  }

  // Moves the rider's destination to where it will get off.
  bool book(Rider& rider) {
    const auto on = std::ranges::lower_bound(by_tile_, std::pair{rider.from, 0});
    if (on == by_tile_.end() || on->first != rider.from) return false;
    int off = 0;
    int least = 2 * kTilesWorthWalking + 2;
    for (int along = on->second + 1; along < std::ssize(track_); ++along) {
      // A stop that it makes anyway is worth a tile more on foot.
      const int cost = 2 * tiles_between(track_[along], rider.to) + (stops_[along] ? -2 : 1);
      if (cost >= least) continue;
      least = cost;
      off = along;
    }
    if (off == 0) return false;
    stops_[on->second] = stops_[off] = true;
    rider.to = track_[off];
    return true;
  }

  // Without the first tile.
  std::vector<TilePos> stops() const {
    std::vector<TilePos> stops;
    for (std::size_t along = 1; along < track_.size(); ++along)
      if (stops_[along]) stops.push_back(track_[along]);
    return stops;
  }

 private:
  std::vector<TilePos> track_;
  std::vector<bool> stops_;
  std::vector<std::pair<TilePos, int>> by_tile_;
};

// Of the train that has just been sent, and has yet to come on to the track.
std::vector<TilePos> track_ahead(const Traffic& rails, TilePos from, TilePos to) {
  const int slot = rails.joining.back();
  const Spot start = *rails.network.berth_at(from, rails.trips[slot].joins_from);
  std::vector<TilePos> track =
      tiles_ahead(rails, start.link, {.pos = start.pos, .trip = slot}, kLongestRun);
  // Where the track is short, it may stand on the tile before the one that it serves.
  if (track.size() > 1 && track[1] == from) track.erase(track.begin());
  track.front() = from;
  if (track.back() != to) track.push_back(to);
  return track;
}

// It goes straight to where this rider is going.
void send_train(City& city, const Rider& first) {
  Traffic& rails = city.rails;
  Carrier& trains = city.transit.trains;
  const TilePos from = first.from;
  const auto train = depart(rails, {.kind = VehicleKind::Train,
                                    .wealth = 0,
                                    .home = stop_at(rails, from),
                                    .calls = {{stop_at(rails, first.to)}}});
  if (!train) return;
  Timetable timetable(track_ahead(rails, from, first.to));
  int seats = kSeats;
  for (Rider& rider : trains.waiting) {
    if (rider.sent_for || !timetable.book(rider)) continue;
    rider.sent_for = true;
    if (--seats == 0) break;
  }
  trains.runs.push_back({*train, from, timetable.stops()});
  Trip& trip = rails.trips[rails.joining.back()];
  trip.calls = calls_at(rails, trains.runs.back().ahead);
  std::ranges::reverse(trip.calls);
  trip.route.clear();
}

}  // namespace

void send_trains(City& city) {
  Carrier& trains = city.transit.trains;
  const auto most = std::min(2 + city.base.census.rails / kTrackForATrain, kMaxRuns);
  const std::size_t running = trains.runs.size();
  for (const Rider& rider : trains.waiting) {
    if (std::ssize(trains.runs) >= most || city.roads.now - rider.since < kTicksGathering) break;
    if (!rider.sent_for) send_train(city, rider);
  }
  for (Run& run : std::span(trains.runs).subspan(running)) take_aboard(trains, run, run.origin);
}

}  // namespace borough::metro
