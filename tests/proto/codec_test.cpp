#include <limits>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/formats/bits.hpp"
#include "core/rule_sets/rule_sets.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "proto/codec/compression.hpp"
#include "proto/codec/convert.hpp"
#include "proto/codec/overlay.hpp"
#include "proto/codec/view.hpp"

namespace borough::codec {
namespace {

// Half are roads, at any grade and frame of traffic.
Tile any_tile(Random& random) {
  if (random.one_in(2)) return fresh(tiles::kRoads.first + 16 * random.below(9) + random.below(3));
  return {static_cast<TileId>(random.below(tiles::kCount)),
          static_cast<TileFlags>(random.below(64))};
}

TileMap viewed(TileMap map) {
  whole(map.size()).for_each([&](TilePos pos) { map.set(pos, view_of(map.at(pos))); });
  return map;
}

RC_GTEST_PROP(TileStream, KeepsAReplicaEqualToTheView, (std::uint64_t seed)) {
  Random random(seed);
  TileMap map({random.between(1, 20), random.between(1, 20)});
  TileEncoder encoder(map);
  TileMap replica = unpack_tiles(pack_tiles(encoder.view()));
  for (int round = 0; round < 8; ++round) {
    for (int edits = random.below(map.size().area() + 1); edits > 0; --edits)
      map.set(random.tile_in(whole(map.size())), any_tile(random));
    pb::Delta delta;
    encoder.encode_changes(map, delta);

    const TileMap before = replica;
    auto reported = apply_tile_changes(delta, replica);
    RC_ASSERT(replica == viewed(map));
    RC_ASSERT(unpack_tiles(pack_tiles(encoder.view())) == replica);

    std::vector<TilePos> changed;
    whole(map.size()).for_each([&](TilePos pos) {
      if (before.at(pos) != replica.at(pos)) changed.push_back(pos);
    });
    std::ranges::sort(reported);
    RC_ASSERT(reported == changed);
  }
}

// The example of docs/protocol.md. The format is released, so these bytes must never change.
TEST(TileStream, EncodesTheDocumentedExample) {
  TileMap map({2, 3});
  for (const int y : {0, 1, 2}) map.set({0, y}, {TileId{67}, kBulldozable | kBurns});
  TileEncoder encoder(map);
  map.set({0, 0}, {TileId{83}, kBulldozable | kBurns});
  map.set({0, 2}, {TileId{147}, kBulldozable | kBurns});
  map.set({1, 1}, {TileId{2}, 0});
  pb::Delta delta;
  encoder.encode_changes(map, delta);

  EXPECT_EQ(delta.traffic(), "\x79\x40");
  EXPECT_EQ(delta.tiles(), "\x45\x28");
  EXPECT_EQ(view_hash(encoder.view(), std::array<std::int64_t, 2>{7, -1}), 0xC388BA76U);
}

TEST(TileStream, SendsNothingForAnAnimation) {
  TileMap map({1, 1});
  map.set({0, 0}, fresh(tiles::kLightTraffic));
  TileEncoder encoder(map);
  map.set({0, 0}, fresh(tiles::kLightTraffic + tiles::kRoadPieces));
  pb::Delta delta;
  encoder.encode_changes(map, delta);
  EXPECT_FALSE(changes_view(delta));
}

TEST(Thumbnail, IsNoLargerThanItsLimit) {
  EXPECT_EQ(unpack_tiles(thumbnail_of(TileMap({120, 100}))).size(), (Size{120, 100}));
  EXPECT_EQ(unpack_tiles(thumbnail_of(TileMap({33, 512}))).size(), (Size{5, 64}));
}

TEST(FigureStream, CarriesAnyChange) {
  using Limits = std::numeric_limits<std::int64_t>;
  std::vector<std::int64_t> figures{Limits::min(), 5, Limits::max(), 0};
  const std::vector<std::int64_t> after{Limits::max(), 5, -2, Limits::min()};
  pb::Delta delta;
  encode_figure_changes(figures, after, delta);
  apply_figure_changes(delta, figures);
  EXPECT_EQ(figures, after);
  EXPECT_EQ(delta.figures_size(), 6);
}

RC_GTEST_PROP(OverlayStream, IsWithinHalfAStepAndExactForCategories,
              (std::uint64_t seed, bool categories)) {
  Random random(seed);
  Grid<std::uint8_t> values({random.between(1, 12), random.between(1, 12)});
  OverlayLevels sender(values, categories ? OverlayScale::Categories : OverlayScale::Signed);
  OverlayLevels receiver(sender.encode_all(), values.size());
  for (int round = 0; round < 5; ++round) {
    for (std::uint8_t& cell : values.cells())
      if (random.one_in(3)) cell = static_cast<std::uint8_t>(random.below(256));
    if (const auto update = sender.encode_changes(values)) receiver.apply_changes(*update);

    const auto received = receiver.values();
    RC_ASSERT(received == OverlayLevels(sender.encode_all(), values.size()).values());
    for (int index = 0; index < values.size().area(); ++index)
      RC_ASSERT(std::abs(received.cells()[index] - values.cells()[index]) <= (categories ? 0 : 4));
    RC_ASSERT(!sender.encode_changes(values));
  }
}

RC_GTEST_PROP(BitStrings, ReadBackWhatWasWritten, ()) {
  const auto numbers = *rc::gen::container<std::vector<int>>(rc::gen::inRange(-500'000, 500'000));
  BitWriter out;
  for (const int number : numbers) out.signed_number(number);
  const std::string bytes = out.finish();
  BitReader in(bytes);
  for (const int number : numbers) RC_ASSERT(in.signed_number() == number);
}

TEST(Compression, RefusesWhatIsDamagedOrTooLarge) {
  std::string frame = compress(std::string(100'000, 'x'));
  EXPECT_EQ(decompress(frame, 100'000).size(), 100'000);
  EXPECT_THROW(decompress(frame, 99'999), Malformed);
  EXPECT_THROW(decompress("", 10), Malformed);
  frame.back() = static_cast<char>(frame.back() ^ 1);
  EXPECT_THROW(decompress(frame, 100'000), Malformed);
}

TEST(Conversion, KeepsEveryRuleSetAndCommand) {
  for (const RuleSet* rules : rule_sets())
    EXPECT_EQ(from_pb(to_pb(rules->description())), rules->description());
  for (const Command& command : std::vector<Command>{BuildCommand{"road", {1, 2}, {1, 2}},
                                                     BuildCommand{"rail", {3, 4}, {0, 0}, 0},
                                                     SetCommand{"tax", -3}, ActCommand{"flood"}})
    EXPECT_EQ(from_pb(to_pb(command)), command);
}

TEST(Conversion, LeavesOutAToolThatCouldNotBePlanned) {
  pb::Rules rules;
  rules.add_tools()->set_action(static_cast<pb::Rules::Tool::Action>(99));
  rules.add_tools()->set_building(tiles::kCount);
  rules.add_tools()->set_action(pb::Rules::Tool::BUILDING);
  rules.add_tools()->set_price(std::numeric_limits<Money>::max());
  rules.add_overlays()->set_block_side(0);
  EXPECT_THAT(from_pb(rules).tools, testing::IsEmpty());
  EXPECT_EQ(from_pb(rules).overlays.at(0).block_side, 1);
}

}  // namespace
}  // namespace borough::codec
