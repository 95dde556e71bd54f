#include "core/formats/packed_city.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/build/classic_tools.hpp"
#include "core/build/plan.hpp"
#include "core/formats/borough_file.hpp"
#include "core/formats/city_file.hpp"
#include "core/formats/city_link.hpp"
#include "core/formats/sealing.hpp"
#include "core/formats/tile_codes.hpp"
#include "core/world/catalogue.hpp"
#include "core/world/terrain.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

using testing::HasSubstr;

// All that the rules can tell of a tile, said without the packer's own notion of it.
auto in_play(Tile tile) {
  const TileTraits& what = traits(tile.id);
  const bool only_kind = what.kind == TileKind::Shore || what.kind == TileKind::Forest ||
                         what.kind == TileKind::Park || what.kind == TileKind::Rubble ||
                         what.kind == TileKind::House || what.kind == TileKind::Road;
  const bool moves_on = traits(what.view).next_frame != what.view;
  const TileFlags passing = moves_on || what.flags == 0 ? kPowered : kPowered | kAnimated;
  return std::tuple{
      what.kind,       only_kind ? TileId{} : what.view, what.value_class, what.road, what.wire,
      what.over_water, tile.without(passing).flags};
}

int tiles_lost_in_packing(const TileMap& map) {
  const TileMap back = unpack(pack({.sketch = {.map = map}})).value().sketch.map;
  int lost = 0;
  whole(map.size()).for_each([&](TilePos pos) {
    lost += in_play(map.at(pos)) == in_play(back.at(pos)) ? 0 : 1;
  });
  return lost;
}

TileMap built_at_random(std::uint64_t seed) {
  Random random(seed);
  TileMap map = generate_terrain({random.between(32, 45), random.between(32, 45)}, seed);
  const std::vector<ToolSpec>& tools = classic_tools();
  for (int move = 0; move < 80; ++move) {
    const ToolSpec& tool = tools[random.below(static_cast<int>(tools.size()))];
    const TilePos from = random.tile_in(whole(map.size()));
    const TilePos to = tool.drag == DragShape::None
                           ? from
                           : from + Offset{random.between(-6, 6), random.between(-6, 6)};
    for (const TileEdit& edit : plan(map, tools, {1'000'000}, {tool.name, from, to}).effect.tiles)
      map.set(edit.pos, edit.after);
  }
  for (int harm = 0; harm < 30; ++harm) {
    const TileRange kinds =
        std::array{tiles::kFire, tiles::kFlood, tiles::kRadiation, tiles::kHouses}[harm % 4];
    map.set(random.tile_in(whole(map.size())), fresh(kinds.first + random.below(kinds.count())));
  }
  return map;
}

TEST(PackedCity, BringsBackEveryReferenceCity) {
  BOROUGH_REQUIRE_REFERENCE();
  int cities = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*reference_dir() / "cities")) {
    if (entry.path().extension() != ".cty") continue;
    EXPECT_EQ(tiles_lost_in_packing(read_city_file(read_file(entry.path())).value().city.map), 0)
        << entry.path();
    ++cities;
  }
  EXPECT_GE(cities, 30);
}

RC_GTEST_PROP(PackedCity, BringsBackABuiltAndDamagedMap, (std::uint64_t seed)) {
  RC_ASSERT(tiles_lost_in_packing(built_at_random(seed)) == 0);
}

RC_GTEST_PROP(PackedCity, BringsBackAMosaicOfAnyTilesAndFlags, (std::uint64_t seed)) {
  Random random(seed);
  TileMap map({random.between(1, 20), random.between(1, 20)});
  const int ids = random.one_in(2) ? tiles::kCount : tiles::kClassicCount;
  for (TileId& id : map.ids()) id = static_cast<TileId>(random.below(ids));
  for (TileFlags& flags : map.flags()) flags = random.below(kAllTileFlags + 1);
  RC_ASSERT(tiles_lost_in_packing(map) == 0);
}

TEST(PackedCity, SaysEveryWholeBuildingInFourBitsATileWithNothingBeside) {
  int kinds = 0;
  for (TileId centre{}; number_of(centre) < tiles::kClassicCount; centre = centre + 1) {
    if (traits(centre).kind != TileKind::Building || traits(centre).centre != centre) continue;
    TileMap map({100, 100});
    footprint({5, 5}, traits(centre).side).for_each([&](TilePos pos) {
      map.set(pos, fresh(part_of(centre, {pos.x - 5, pos.y - 5})));
    });
    const formats::CodedMap coded = formats::encode_map(map, {});
    EXPECT_EQ(coded.codes.size() * 4 / 8, 5000U);
    EXPECT_LT(std::ranges::max(coded.codes), 16);
    EXPECT_THAT(coded.rare, testing::IsEmpty());
    EXPECT_EQ(formats::decode_map(coded).map, map);
    ++kinds;
  }
  EXPECT_EQ(kinds, 64);
}

TEST(PackedCity, KeepsNamesFiguresLayersAndThePlane) {
  PackedCity city{"metro",
                  "Stäbchenfisch 서울 🏙",
                  {.map = TileMap({9, 7}),
                   .figures = {0, -1, 2500, std::numeric_limits<std::int64_t>::min(),
                               std::numeric_limits<std::int64_t>::max()},
                   .layers = {2, Grid<std::uint8_t>({9, 7})},
                   .plane = TilePos{8, 6}}};
  city.sketch.layers[1][{8, 2}] = 200;
  footprint({1, 1}, 6).for_each([&](TilePos pos) {
    city.sketch.map.set(pos, fresh(part_of(tiles::kAirport, {pos.x - 1, pos.y - 1})));
  });
  EXPECT_EQ(unpack(pack(city)).value(), city);
  EXPECT_THAT(unpack(pack(city), 8).error(), HasSubstr("too large"));
}

class CityLink : public testing::Test {
 protected:
  static std::string wrapped(std::string text, std::size_t width, const std::string& with) {
    for (std::size_t at = width; at < text.size(); at += width + with.size()) text.insert(at, with);
    return text;
  }

  const std::string link = city_link({"classic", "Leeds", {.map = generate_terrain({32, 32}, 1)}});
};

TEST_F(CityLink, SurvivesChatAndMail) {
  const PackedCity city = read_city_link(link).value();
  for (const std::string& pasted :
       {"  " + link + " \n", "<" + link + ">", link + ".", "(" + link + "),", "“" + link + "”",
        "_" + link + "_", "Have a look: " + link + " and tell me", "[my city](" + link + ")",
        "Borough" + link.substr(7), wrapped(link, 72, "\r\n"), wrapped(link, 5, "\n"),
        "> " + wrapped(link, 60, "\n> "), wrapped(link, 75, "=\r\n"), wrapped(link, 40, "\u200B"),
        "\uFEFF" + link + "\u00A0"})
    EXPECT_EQ(read_city_link(pasted), city) << pasted;
}

TEST_F(CityLink, SaysSoWhereverItIsCut) {
  for (std::size_t length = 13; length < link.size(); ++length)
    EXPECT_THAT(read_city_link(link.substr(0, length)).error(), HasSubstr("cut short"));
  EXPECT_THAT(read_city_link("borough://example.org/").error(), HasSubstr("borough:city/"));
}

TEST_F(CityLink, IsRefusedWithAnyLetterChangedDroppedOrAdded) {
  for (std::size_t at = 13; at < link.size(); ++at) {
    std::string changed = link;
    changed[at] = link[at] == 'B' ? 'C' : 'B';
    EXPECT_THAT(read_city_link(changed).error(),
                testing::AnyOf(HasSubstr("altered"), HasSubstr("cut short")));
    EXPECT_FALSE(read_city_link(std::string(link).erase(at, 1)));
    EXPECT_FALSE(read_city_link(std::string(link).insert(at + 1, "x")));
  }
  EXPECT_THAT(read_city_link("borough:map/" + link.substr(13)).error(), HasSubstr("altered"));
}

TEST_F(CityLink, NeverEndsInWhatChatTakesForPunctuation) {
  for (std::int64_t funds = 0; funds < 300; ++funds)
    EXPECT_THAT(city_link({"town",
                           std::string(funds % 7, 'x') + "A",
                           {.map = TileMap({2, 2}), .figures = {funds}}})
                    .back(),
                testing::Not(testing::AnyOf('-', '_')));
}

TEST(Sealing, TellsALaterVersionFromDamage) {
  EXPECT_THAT(unpack(formats::sealed(2, "anything")).error(), HasSubstr("newer version"));
  EXPECT_THAT(unpack(formats::sealed(1, "")).error(), HasSubstr("cannot be read"));
}

TEST(BoroughFile, KeepsItsPartsAndNamesWhatIsWrong) {
  const BoroughFile file{"town", "Köln", std::string("a\n\0b", 4) + std::string(100'000, 'x')};
  std::string bytes = write_borough_file(file).value();
  EXPECT_EQ(read_borough_file(bytes), file);
  EXPECT_THAT(read_borough_file(bytes.substr(0, 40)).error(), HasSubstr("cut short"));
  bytes[14] ^= 1;
  EXPECT_THAT(read_borough_file(bytes).error(), HasSubstr("altered"));
}

TEST(BoroughFile, IsRefusedOnceItUnpacksPastTheLimit) {
  const std::string vast(kMaxBoroughSnapshotBytes + 1, '\0');
  EXPECT_THAT(
      read_borough_file("\211Borough" + formats::sealed(1, "town\nA\n" + formats::deflated(vast)))
          .error(),
      HasSubstr("more than any city"));
}

}  // namespace
}  // namespace borough::test
