#include "core/formats/city_file.hpp"

#include <limits>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "core/world/catalogue.hpp"
#include "core/world/random.hpp"
#include "core/world/terrain.hpp"
#include "tests/core/formats/samples.hpp"

namespace borough::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string error_of(std::string_view bytes) {
  const auto read = read_city_file(bytes);
  return read ? "it opened" : read.error();
}

void expect_opens_as(std::string_view bytes, const CityFile& city) {
  const auto read = read_city_file(bytes);
  ASSERT_TRUE(read) << read.error();
  EXPECT_TRUE(read->city == city);
  EXPECT_THAT(read->repairs, testing::IsEmpty());
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  for (auto at = text.find(old_text); at != std::string::npos;
       at = text.find(old_text, at + new_text.size()))
    text.replace(at, old_text.size(), new_text);
  return text;
}

void set_word(std::string& cty, std::size_t word, int value) {
  cty[2880 + 2 * word] = static_cast<char>(value >> 8);
  cty[2881 + 2 * word] = static_cast<char>(value);
}

TEST(CtyExport, PutsEachFieldWhereTheLayoutSays) {
  CityFile city{.map = TileMap({120, 100}), .clock = 4839, .funds = 1'000'000};
  city.map.set({2, 68}, fresh(tiles::kStadium).with(kPowered));
  const std::string cty = as_cty(city);
  EXPECT_EQ(cty.size(), 27120U);
  EXPECT_EQ(cty.substr(2896, 4), std::string("\x00\x00\x12\xE7", 4));
  EXPECT_EQ(cty.substr(2980, 4), std::string("\x00\x0F\x42\x40", 4));
  EXPECT_EQ(cty.substr(3656, 2), "\xE7\x10");
}

TEST(CtyExport, RefusesWhatTheFormCannotHoldRatherThanWrapIt) {
  CityFile city = sample_city();
  city.funds = std::numeric_limits<std::int32_t>::max();
  expect_opens_as(as_cty(city), city);
  ++city.funds;
  EXPECT_THAT(write_cty(city).error(), HasSubstr("this city has $2,147,483,648"));
  city.clock = std::exchange(city.funds, 0);
  EXPECT_THAT(write_cty(city).error(), HasSubstr("date"));
  EXPECT_THAT(write_cty(sample_city({100, 120})).error(), HasSubstr("this one is 100 x 120"));
}

TEST(CtyExport, HoldsHistoryScoreAndSpeedToWhatReadersAccept) {
  CityFile city = sample_city();
  city.histories[0].monthly[0] = 40000;
  city.score = 1000;
  city.speed = 5;
  const std::string cty = as_cty(city);
  city.histories[0].monthly[0] = 32767;
  city.score = 999;
  city.speed = 3;
  expect_opens_as(cty, city);
}

RC_GTEST_PROP(AnyCity, ReadsBackAsItWasWritten, (std::uint64_t seed, std::int32_t funds)) {
  Random random(seed);
  CityFile city{.map = TileMap({120, 100}),
                .clock = random.below(std::numeric_limits<int>::max()),
                .funds = funds,
                .crime_trend = random.below(256),
                .level = random.below(3),
                .tax = random.below(21),
                .shares = {.road = random.below(65537), .fire = random.below(65537)}};
  for (int cell = 0; cell < 60; ++cell) {
    const auto id = static_cast<TileId>(random.below(tiles::kClassicCount));
    city.map.set(random.tile_in(whole(city.map.size())),
                 {id, static_cast<TileFlags>(random.below(64))});
  }
  for (CityFile::History& history : city.histories)
    history.yearly[random.below(120)] = random.below(32768);
  RC_ASSERT(read_city_file(as_cty(city)).value().city == city);
}

TEST(CityFiles, OpenInEveryBinaryForm) {
  const CityFile city = sample_city();
  const std::string cty = as_cty(city);
  expect_opens_as(cty, city);
  expect_opens_as(with_mac_header(cty), city);
  expect_opens_as(with_mac_header(cty) + std::string(16, '\0'), city);
  expect_opens_as(with_mac_header(cty) + std::string(3472, '\x7F'),
                  city);  // As long as another form.
  expect_opens_as(std::string(128, '\0') + cty, city);
  expect_opens_as(cty + std::string(24000, '\x01'), city);
  expect_opens_as(as_unity_form(city), city);
  expect_opens_as(as_wide_form(city), city);
  expect_opens_as(gzipped(cty), city);
}

TEST(CityFiles, OpenAtBothLargerSizes) {
  for (const auto& [size, bytes] : {std::pair{Size{240, 200}, 99120U}, {{360, 300}, 219120U}}) {
    const CityFile city = sample_city(size);
    EXPECT_EQ(as_cty(city).size(), bytes);
    expect_opens_as(as_cty(city), city);
  }
}

TEST(CityFiles, OpenAsTextHoweverAnEditorSavedThem) {
  const CityFile city = sample_city({40, 32});
  for (const std::string& text : {as_xml(city), as_json(city)}) {
    for (const std::string& saved :
         {text, "\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), "\n\t " + text + " \n\n",
          replaced(replaced(text, ",", ",\n  "), "<mapRow>", "<mapRow>\n\t")}) {
      expect_opens_as(saved, city);
      expect_opens_as(gzipped(saved), city);
    }
  }
}

TEST(CityFiles, HaveTheirJunkRepairedAndNamed) {
  std::string cty = as_cty(sample_city());
  for (const auto& [word, value] : {std::pair{5, 9000},
                                    {8, -1},
                                    {10, -3},
                                    {15, 3},
                                    {16, 5120},
                                    {17, 0},
                                    {56, 230},
                                    {57, 4},
                                    {62, 7}})
    set_word(cty, word, value);
  cty[0] = '\x80';
  const ImportedCity read = read_city_file(cty).value();
  EXPECT_THAT(read.repairs,
              ElementsAre("the clock was -61071; it is now 0", "the tax rate was 230; it is now 7",
                          "the speed was 4; it is now 3", "the difficulty level was 3; it is now 0",
                          "the city class was 5120; it is now 0", "the score was 0; it is now 500",
                          "the residential demand was 9000; it is now 2000",
                          "the crime trend was -3; it is now 0", HasSubstr("funding"),
                          HasSubstr("population history")));
  expect_opens_as(as_cty(read.city), read.city);
}

TEST(CityFiles, DoNotLoseAllFundingToStrayMemory) {
  CityFile city = sample_city();
  city.shares = {.road = 0, .fire = 0, .police = 10};
  EXPECT_EQ(read_city_file(as_cty(city))->city.shares, CityFile::Shares{});
}

TEST(CityFiles, OpenWhenJavaScriptSavedAShareAsNull) {
  const std::string json = replaced(as_json(sample_city({32, 32})), ":0.25", ":null");
  EXPECT_THAT(read_city_file(json).value().repairs, ElementsAre(HasSubstr("funding")));
}

TEST(ForeignFiles, AreRefusedByName) {
  const std::string zeros(27120, '\0');
  const auto starting = [&](std::string_view start) {
    return std::string(start) + zeros.substr(start.size());
  };
  EXPECT_EQ(error_of(""), "the file is empty");
  EXPECT_THAT(error_of(starting("\x89PNG\r\n")), HasSubstr("a PNG image"));
  EXPECT_THAT(error_of(starting("PK\x03\x04")), HasSubstr("a zip archive"));
  EXPECT_THAT(error_of(starting("\xFF\xFE{")), HasSubstr("UTF-16"));
  EXPECT_THAT(error_of(starting("FORM1234SCDH")), HasSubstr("SimCity 2000"));
  EXPECT_THAT(error_of(std::string(27120, 'a')), HasSubstr("text, not a city"));
  EXPECT_THAT(error_of("<html><body>Not found"), HasSubstr("not a MicropolisJ save"));
  EXPECT_THAT(error_of(R"({"name": "x"})"), HasSubstr("not a micropolisJS save"));
  EXPECT_THAT(error_of(zeros.substr(0, 20) + "CIT\xFFYMCRP" + zeros.substr(0, 9000)),
              HasSubstr(".PSN"));
  EXPECT_THAT(error_of(gzipped(gzipped("x"))), HasSubstr("inside another"));
}

TEST(ForeignFiles, AreRefusedEvenAtTheLengthOfACity) {
  Random random;
  for (const std::size_t length : {27120, 27248, 30720, 51120, 51360, 99120, 219120}) {
    std::string bytes(length, '\0');
    EXPECT_THAT(error_of(bytes), HasSubstr("not a city")) << length;
    for (char& byte : bytes) byte = static_cast<char>(random.bits());
    EXPECT_THAT(error_of(bytes), HasSubstr("not a city")) << length;
  }
  std::string swapped = as_cty(sample_city());
  for (std::size_t byte = 0; byte < swapped.size(); byte += 2)
    std::swap(swapped[byte], swapped[byte + 1]);
  EXPECT_THAT(error_of(swapped), HasSubstr("not a city"));
}

TEST(TruncatedFiles, AreRefusedEvenWhenCutToTheLengthOfASmallerForm) {
  const CityFile city = sample_city();
  for (const std::string& whole_file :
       {as_cty(city), with_mac_header(as_cty(city)), as_unity_form(city), as_wide_form(city),
        as_cty(sample_city({240, 200})), as_cty(sample_city({360, 300})), as_xml(city),
        as_json(city), gzipped(as_xml(city))}) {
    for (const std::size_t length : {100, 3120, 27119, 27120, 27248, 30720, 51120, 51360, 99120})
      if (length < whole_file.size()) {
        EXPECT_THAT(error_of(whole_file.substr(0, length)), HasSubstr("truncated"))
            << whole_file.size() << " cut to " << length;
      }
  }
}

TEST(TruncatedFiles, AreNeverSuspectedInSoundTerrain) {
  for (int seed = 0; seed < 30; ++seed)
    EXPECT_EQ(error_of(as_cty({.map = generate_terrain({120, 100}, seed)})), "it opened");
}

TEST(DamagedTextSaves, AreRefusedWithTheFieldNamed) {
  const CityFile city = sample_city({32, 32});
  const auto xml_with = [&](auto... change) { return error_of(replaced(as_xml(city), change...)); };
  const auto json_with = [&](auto... change) {
    return error_of(replaced(as_json(city), change...));
  };
  EXPECT_THAT(xml_with("1234567", "1,234"), HasSubstr("\"funds\" is not a whole number"));
  EXPECT_THAT(xml_with("cityTime", "clock"), HasSubstr("\"time\" is missing"));
  EXPECT_THAT(xml_with("784:pwr", "school"), HasSubstr("tile at 1, 1"));
  EXPECT_THAT(xml_with("784:pwr", ""), HasSubstr("row 1 of the map"));
  EXPECT_THAT(json_with("1234567", "1e300"), HasSubstr("\"totalFunds\" is not a number"));
  EXPECT_THAT(json_with("\"version\":3", "\"version\":4"), HasSubstr("version 4"));
  EXPECT_THAT(json_with("\"width\":32", "\"width\":33"), HasSubstr("33 x 32 tiles"));
  EXPECT_THAT(json_with("\"width\":32", "\"width\":4000000000"), HasSubstr("32 to 512"));
  EXPECT_THAT(json_with("\"value\":0", "\"value\":65536"), HasSubstr("no cell"));
}

TEST(OversizedFiles, AreRefusedBeforeAndAfterUnpacking) {
  const std::string huge(kMaxCityFileBytes + 1, ' ');
  EXPECT_THAT(error_of(huge), HasSubstr("larger than 8 MiB"));
  EXPECT_THAT(error_of(gzipped(huge)), HasSubstr("once unpacked"));
  EXPECT_THAT(error_of("{\"map\":" + std::string(100000, '[')), HasSubstr("too deep"));
}

}  // namespace
}  // namespace borough::test
