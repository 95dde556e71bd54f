#include "core/classic/movers/train.hpp"

namespace borough::classic {
namespace {

constexpr int kTrainOdds = 26;
constexpr int kTrainFramesPerTile = 4;

std::optional<int> find_track(City& city, const Train& train) {
  const int first = 2 * city.random.below(4);
  for (int turn = 0; turn < kHeadingCount; turn += 2) {
    const int heading = turned(first, turn);
    if (!train.halted && heading == turned(train.heading, 4)) continue;
    if (traits(city.land.near(tile_under(train.at) + kHeadings[heading]).id).rail != 0)
      return heading;
  }
  return std::nullopt;
}

}  // namespace

void offer_train(City& city, TilePos rail) {
  if (wants_train(city) && city.random.one_in(kTrainOdds))
    city.movers.train = Train{city.movers.new_body(middle_of(rail))};
}

void move_train(City& city) {
  Train& train = *city.movers.train;
  if (train.frames_left == 0) {
    const std::optional<int> heading = find_track(city, train);
    if (!heading && train.halted) {
      city.movers.train.reset();
      return;
    }
    train.halted = !heading;
    train.heading = heading.value_or(train.heading);
    train.frames_left = kTrainFramesPerTile;
  }
  --train.frames_left;
  if (!train.halted)
    train.at = train.at + kHeadings[train.heading] * (kMoverUnitsPerTile / kTrainFramesPerTile);
}

}  // namespace borough::classic
