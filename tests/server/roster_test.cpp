#include "server/cluster/roster.hpp"

#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace borough::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Roster, FindsANodeDeadOnlyAfterItHasGivenUpByItsOwnClock) {
  static_assert(kSilenceOfTheDead > kTermAfterBeat);
  const auto start = wire::Clock::now();
  const auto slow_answer = start + std::chrono::seconds(3);
  Roster roster;
  EXPECT_THAT(roster.update({{1}, {2}}, start, slow_answer), IsEmpty());
  // The beat that was seen may have been made just before the answer came.
  const auto early = slow_answer + kSilenceOfTheDead - kBeat;
  EXPECT_THAT(roster.update({{1, "", 1, 9}, {2}}, early, early + kSilenceOfTheDead), IsEmpty());
  EXPECT_EQ(roster.place_city(1).value().id, 1) << "a silent node gets no cities";
  EXPECT_THAT(roster.update({{1, "", 2}, {2}}, early + kBeat, early + kBeat), ElementsAre(2));

  roster.update({{1, "", 3}}, early, early);
  EXPECT_TRUE(roster.is_gone(2));
  EXPECT_FALSE(roster.is_gone(3));
}

TEST(Roster, PlacesABurstOfCitiesOnTheLeastLoadedThatAreNotStopping) {
  Roster roster;
  roster.update({{1, "", 0, 2}, {2, "", 0, 0}, {3, "", 0, 0, true}}, {}, {});
  std::vector<NodeId> chosen(4);
  for (NodeId& node : chosen) node = roster.place_city(1).value().id;
  EXPECT_THAT(chosen, ElementsAre(2, 2, 1, 2));
}

void share_out_any_loads() {
  const auto count = rc::gen::inRange<std::int64_t>(0, 500);
  auto loads = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::int64_t>>(count));
  std::int64_t offered = *count;
  const std::int64_t total = std::reduce(loads.begin(), loads.end(), offered);

  int rounds = 0;
  for (bool moved = true; moved; ++rounds) {
    RC_ASSERT(rounds < 100);
    std::vector<NodeRow> rows;
    rows.reserve(loads.size());
    for (const std::int64_t load : loads) rows.push_back({std::ssize(rows) + 1, "", 0, load});
    Roster roster;
    roster.update(rows, {}, {});
    moved = false;
    const std::int64_t seen = offered;
    for (const NodeRow& row : rows) {
      const std::int64_t gain =
          seen > 0 ? std::min(offered, roster.room_in(row.id, seen)) : -roster.surplus_in(row.id);
      loads[row.id - 1] += gain;
      offered -= gain;
      moved = moved || gain != 0;
    }
  }
  const auto [least, most] = std::ranges::minmax(loads);
  RC_ASSERT(offered == 0);
  RC_ASSERT(most - least <= std::max<std::int64_t>(1, total / std::ssize(loads) / 5));
}

TEST(Roster, ComesToRestWithEveryCityTakenAndTheLoadsNearlyEqual) {
  EXPECT_TRUE(rc::check([] { share_out_any_loads(); }));
}

}  // namespace
}  // namespace borough::server
