#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/metro/access.hpp"
#include "core/metro/workforce/districts.hpp"

namespace borough::metro {

// In the order of preference.
inline constexpr std::array kPeoplesWays{Way::Foot, Way::Train, Way::Bus, Way::Car};

// Pairs those who want something with those who have it, along the roads and rails, the near
// before the far: first all within a walk of each other, then all within a district, scale by
// scale. Each who wants takes one from everybody in reach before a second from any. The work grows
// with the sum of the two sides, never with their product.
class Matcher {
 public:
  struct Party {
    int index = 0;  // The caller's.
    TilePos centre{};
    Access access{};
    int count = 0;
    bool drives = true;
  };
  struct Pair {
    int wants, has;  // The parties' indices.
    Way way;
  };

  explicit Matcher(Size size) : tiles_(size) {}

  // Those with a count of 0 or less are left out.
  void wants(const Party& party);
  void has(const Party& party);
  // A pair for each unit that changes hands, until the next call. It forgets the parties.
  std::span<const Pair> match(const City& city, std::span<const Way> ways = kPeoplesWays);

  void forget_districts() { roads_ = rails_ = std::nullopt; }

 private:
  struct Mark {
    std::uint32_t search = 0;
    int first_offer = 0;  // One more than its index, or 0.
  };
  struct Step {
    TilePos pos;
    int tiles;
  };
  struct Listing {
    int district, index;
    auto operator<=>(const Listing&) const = default;
  };
  struct Unit {
    TilePos centre;
    int index;  // The caller's.
  };

  void match_on_foot(const City& city);
  void gather_within_a_walk(const City& city, TilePos door);
  void match_in_districts(const City& city, Way way, std::size_t scale);
  void list(const City& city, std::span<const Party> parties, Way way, std::size_t scale,
            std::vector<Listing>& listings);
  std::optional<int> district_of(const City& city, const Party& party, Way way, std::size_t scale);
  void put_nearest_first();
  void deal();
  void uncross(std::span<Unit> taking, std::span<Unit> giving);
  void record(Way way);

  std::vector<Party> seekers_, offers_;
  std::vector<Pair> pairs_;
  std::optional<Districts> roads_, rails_;

  // Scratch space.
  Grid<Mark> tiles_;
  std::uint32_t searches_ = 0;
  std::vector<int> next_offer_;  // At the same door.
  std::vector<Step> steps_;
  std::vector<Listing> listed_seekers_, listed_offers_;
  std::vector<int> takers_, givers_;  // Those in reach of each other.
  std::vector<Unit> units_taking_, units_giving_;
  std::vector<std::pair<std::size_t, std::size_t>> halves_;
};

}  // namespace borough::metro
