#include "core/metro/workforce/matcher.hpp"

#include <algorithm>
#include <utility>

#include "core/metro/city.hpp"

namespace borough::metro {

void Matcher::wants(const Party& party) {
  if (party.count > 0) seekers_.push_back(party);
}

void Matcher::has(const Party& party) {
  if (party.count > 0) offers_.push_back(party);
}

std::span<const Matcher::Pair> Matcher::match(const City& city, std::span<const Way> ways) {
  const auto any_left = [this] {
    const auto is_done = [](const Party& party) { return party.count == 0; };
    std::erase_if(seekers_, is_done);
    std::erase_if(offers_, is_done);
    return !seekers_.empty() && !offers_.empty();
  };
  pairs_.clear();
  if (ways.front() == Way::Foot && any_left()) match_on_foot(city);
  for (std::size_t scale = 0; scale < kDistrictSides.size(); ++scale)
    for (const Way way : ways)
      if (way != Way::Foot && any_left()) match_in_districts(city, way, scale);
  seekers_.clear();
  offers_.clear();
  return pairs_;
}

void Matcher::match_on_foot(const City& city) {
  next_offer_.resize(offers_.size());
  for (int index = 0; index < std::ssize(offers_); ++index)
    if (const std::optional<TilePos> door = offers_[index].access.door())
      next_offer_[index] = std::exchange(tiles_[{door->x, door->y}].first_offer, index + 1);
  for (int index = 0; index < std::ssize(seekers_); ++index) {
    const std::optional<TilePos> door = seekers_[index].access.door();
    if (!door) continue;
    takers_ = {index};
    gather_within_a_walk(city, *door);
    deal();
    record(Way::Foot);
  }
  for (const Party& offer : offers_)
    if (const std::optional<TilePos> door = offer.access.door())
      tiles_[{door->x, door->y}].first_offer = 0;
}

// People walk beside roads and railways alike.
void Matcher::gather_within_a_walk(const City& city, TilePos door) {
  if (++searches_ == 0) {
    for (Mark& mark : tiles_.cells()) mark.search = 0;
    searches_ = 1;
  }
  givers_.clear();
  steps_ = {{door, 0}};
  tiles_[{door.x, door.y}].search = searches_;
  for (std::size_t next = 0; next < steps_.size(); ++next) {
    const auto [pos, tiles] = steps_[next];
    for (int offer = tiles_[{pos.x, pos.y}].first_offer; offer != 0; offer = next_offer_[offer - 1])
      if (offers_[offer - 1].count > 0) givers_.push_back(offer - 1);
    if (tiles == kMaxWalkTiles) continue;
    for (const Side side : kSides) {
      const TilePos beyond = pos + toward(side);
      if (traits(city.base.land.near(beyond).id).drivable &&
          std::exchange(tiles_[{beyond.x, beyond.y}].search, searches_) != searches_)
        steps_.push_back({beyond, tiles + 1});
    }
  }
}

void Matcher::match_in_districts(const City& city, Way way, std::size_t scale) {
  list(city, seekers_, way, scale, listed_seekers_);
  if (listed_seekers_.empty()) return;
  list(city, offers_, way, scale, listed_offers_);
  auto offer = listed_offers_.begin();
  for (auto seeker = listed_seekers_.begin(); seeker != listed_seekers_.end();) {
    const int district = seeker->district;
    takers_.clear();
    givers_.clear();
    for (; seeker != listed_seekers_.end() && seeker->district == district; ++seeker)
      takers_.push_back(seeker->index);
    for (; offer != listed_offers_.end() && offer->district <= district; ++offer)
      if (offer->district == district) givers_.push_back(offer->index);
    put_nearest_first();
    deal();
    uncross(units_taking_, units_giving_);
    record(way);
  }
}

void Matcher::list(const City& city, std::span<const Party> parties, Way way, std::size_t scale,
                   std::vector<Listing>& listings) {
  listings.clear();
  for (int index = 0; index < std::ssize(parties); ++index)
    if (const std::optional<int> district = district_of(city, parties[index], way, scale))
      listings.push_back({*district, index});
  std::ranges::sort(listings);
}

std::optional<int> Matcher::district_of(const City& city, const Party& party, Way way,
                                        std::size_t scale) {
  const Access& access = party.access;
  if (way == Way::Car && access.road && party.drives) {
    if (!roads_) roads_.emplace(city.roads.network);
    return roads_->at(access.road->road, scale);
  }
  if (way == Way::Train && access.track) {
    if (!rails_) rails_.emplace(city.rails.network);
    return rails_->at(*access.track, scale);
  }
  if (way == Way::Bus && access.stop) {
    const BlockPos square = block_of(*access.stop, kDistrictSides[scale]);
    return (access.line * kMaxMapSide + square.x) * kMaxMapSide + square.y;
  }
  return std::nullopt;
}

// To the middle of those who want.
void Matcher::put_nearest_first() {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const int index : takers_) {
    x += seekers_[index].centre.x;
    y += seekers_[index].centre.y;
  }
  const TilePos middle{static_cast<int>(x / std::ssize(takers_)),
                       static_cast<int>(y / std::ssize(takers_))};
  std::ranges::sort(givers_, {}, [&](int index) {
    return std::pair{tiles_between(offers_[index].centre, middle), index};
  });
}

void Matcher::deal() {
  units_taking_.clear();
  units_giving_.clear();
  auto taker = takers_.begin();
  while (!givers_.empty()) {
    for (const int giver : givers_) {
      Party& seeker = seekers_[*taker];
      --offers_[giver].count;
      units_taking_.push_back({seeker.centre, seeker.index});
      units_giving_.push_back({offers_[giver].centre, offers_[giver].index});
      if (--seeker.count == 0 && ++taker == takers_.end()) return;
    }
    std::erase_if(givers_, [this](int giver) { return offers_[giver].count == 0; });
  }
}

// Reorders both sides so that the west goes with the west and the north with the north, by halving
// them along the longer axis again and again.
void Matcher::uncross(std::span<Unit> taking, std::span<Unit> giving) {
  halves_ = {{0, taking.size()}};
  while (!halves_.empty()) {
    const auto [first, count] = halves_.back();
    halves_.pop_back();
    if (count < 2) continue;
    const std::array sides{taking.subspan(first, count), giving.subspan(first, count)};
    // The pairing along an axis matters only if both sides are spread along it.
    const auto spread = [&](int TilePos::* axis) {
      int least = kMaxMapSide;
      for (const std::span<Unit> side : sides) {
        const auto [low, high] =
            std::ranges::minmax(side, {}, [axis](const Unit& unit) { return unit.centre.*axis; });
        least = std::min(least, high.centre.*axis - low.centre.*axis);
      }
      return least;
    };
    const int across = spread(&TilePos::x);
    const int down = spread(&TilePos::y);
    const auto order = [&](const Unit& unit) {
      return std::pair{across > down ? unit.centre.x : unit.centre.y, unit.index};
    };
    for (const std::span<Unit> side : sides) {
      // What is not halved again is sorted, so that every library leaves it in the same order.
      if (across + down == 0) {
        std::ranges::sort(side, {}, order);
      } else {
        std::ranges::nth_element(side, side.begin() + std::ssize(side) / 2, {}, order);
      }
    }
    if (across + down == 0) continue;
    halves_.emplace_back(first, count / 2);
    halves_.emplace_back(first + count / 2, count - count / 2);
  }
}

void Matcher::record(Way way) {
  for (std::size_t unit = 0; unit < units_taking_.size(); ++unit)
    pairs_.push_back({units_taking_[unit].index, units_giving_[unit].index, way});
}

}  // namespace borough::metro
