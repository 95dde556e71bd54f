#include <climits>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/build/joining.hpp"
#include "core/world/random.hpp"
#include "tests/core/build/site.hpp"

namespace borough::test {
namespace {

BuildCommand random_command(Random& random) {
  const ToolSpec& tool = classic_tools()[random.below(random.one_in(3) ? 16 : 4)];
  const TilePos from = random.tile_in({{-1, -1}, {32, 32}});
  const int reach = tool.drag == DragShape::Line ? 12 : 4;
  const TilePos to = random.tile_in({from - Offset{reach, reach}, from + Offset{reach, reach}});
  return {.tool = tool.name,
          .from = from,
          .to = tool.drag == DragShape::None || random.one_in(4) ? from : to};
}

Site site_built_at_random(Random& random) {
  Site site;
  site.fill({{14, 0}, {17, 31}}, 2);
  site.fill({{22, 4}, {28, 12}}, 37);
  for (int turn = 0; turn < 60; ++turn) {
    const BuildCommand command = random_command(random);
    site.drag(command.tool, command.from, command.to);
  }
  return site;
}

// As a file may have it: any number with any flags.
Site site_with_junk(Random& random) {
  Site site = site_built_at_random(random);
  for (int cell = 0; cell < 100; ++cell) {
    const auto id = static_cast<TileId>(random.below(tiles::kClassicCount));
    site.map.set(random.tile_in(whole(site.map.size())),
                 {id, static_cast<TileFlags>(random.below(64))});
  }
  return site;
}

RC_GTEST_PROP(AnyPlan, IsTheSameOnTheStreamedViewAsOnTheRealMap, (std::uint64_t seed)) {
  Random random(seed);
  const Site real = site_with_junk(random);
  Site streamed;
  whole(real.map.size()).for_each([&](TilePos pos) {
    streamed.map.set(pos, view_of(real.map.at(pos)));
  });
  for (int turn = 0; turn < 30; ++turn) {
    const BuildCommand command = random_command(random);
    const Plan verdict = real.preview(command.tool, command.from, command.to);
    const Plan preview = streamed.preview(command.tool, command.from, command.to);
    RC_ASSERT(preview.effect == verdict.effect);
    RC_ASSERT(preview.refusal == verdict.refusal);
  }
}

RC_GTEST_PROP(AnyPlan, EitherIsRefusedWithNoEditsOrPaysForVisibleChangesInScanOrder,
              (std::uint64_t seed)) {
  Random random(seed);
  Site site = site_with_junk(random);
  site.terms = {.funds = random.below(600), .auto_bulldoze = random.one_in(2)};
  for (int turn = 0; turn < 30; ++turn) {
    const BuildCommand command = random_command(random);
    const Plan planned = site.preview(command.tool, command.from, command.to);
    const std::vector<TileEdit>& edits = planned.effect.tiles;
    RC_ASSERT(edits.empty() == planned.refusal.has_value());
    RC_ASSERT(edits.empty() ||
              (planned.effect.cost > 0 && planned.effect.cost <= site.terms.funds));
    RC_ASSERT(std::ranges::adjacent_find(edits, std::greater_equal{}, &TileEdit::pos) ==
              edits.end());
    RC_ASSERT(std::ranges::all_of(edits, [&](const TileEdit& edit) {
      return edit.before == view_of(site.map.at(edit.pos)) && edit.before != view_of(edit.after);
    }));
  }
}

RC_GTEST_PROP(AnyPlan, LeavesEveryPieceInTheShapeOfItsNeighbours, (std::uint64_t seed)) {
  Random random(seed);
  const Site site = site_built_at_random(random);
  build::Draft draft(site.map);
  whole(site.map.size()).for_each([&](TilePos pos) { build::reshape_around(draft, pos); });
  RC_ASSERT(draft.edits().empty());
}

TEST(AnyCoordinates, AreSafeWithEveryTool) {
  const Site site;
  for (const ToolSpec& tool : classic_tools()) {
    for (const int far : {INT_MIN, -1, 32, INT_MAX}) {
      EXPECT_EQ(cause_of(site.preview(tool.name, {far, far}, {far, far})), RefusalCause::OffMap);
      for (const Plan& planned : {site.preview(tool.name, {far, 5}, {5, far}),
                                  site.preview(tool.name, {5, 5}, {far, far})})
        EXPECT_TRUE(std::ranges::all_of(planned.covered,
                                        [&](TilePos pos) { return site.map.contains(pos); }));
    }
  }
}

}  // namespace
}  // namespace borough::test
