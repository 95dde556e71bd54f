#include <gmock/gmock.h>

#include "core/formats/city_file.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

ImportedCity open_other_save(const std::string& name) {
  return read_city_file(read_file(*reference_dir() / "other-saves" / (name + ".cty"))).value();
}

// Clock, funds, tax and speed; centres of homes, commerce, industry and the rest; x, y and number
// of the first centre; tiles of water.
using Fingerprint = std::array<std::int64_t, 12>;

Fingerprint fingerprint_of(const CityFile& city) {
  Fingerprint print{city.clock, city.funds, city.tax, city.speed};
  whole(city.map.size()).for_each([&](TilePos pos) {
    const int number = number_of(city.map.at(pos).id);
    if (number >= 2 && number <= 20) ++print[11];
    if (!city.map.at(pos).has(kCentre)) return;
    if (number >= 240 && number <= 404)
      ++print[4];
    else if (number >= 423 && number <= 611)
      ++print[5];
    else if (number >= 612 && number <= 692)
      ++print[6];
    else
      ++print[7];
    if (print[10] == 0) std::ranges::copy(std::array{pos.x, pos.y, number}, &print[8]);
  });
  return print;
}

TEST(OtherProgramsSaves, OpenWithTheirKnownValues) {
  BOROUGH_REQUIRE_REFERENCE();
  const std::vector<std::pair<std::string, Fingerprint>> saves{
      {"micropolisj-village", {34, 3778, 7, 2, 4, 3, 4, 9, 59, 83, 698, 2690}},
      {"divercity-bruce", {1100, 22035, 0, 2, 26, 13, 14, 8, 24, 28, 816, 6805}},
      {"micropylis-smogtown", {3359, 13563, 7, 3, 47, 19, 31, 17, 2, 56, 418, 3255}},
      {"wintown-haight", {9719, 5239260, 0, 3, 294, 136, 67, 118, 2, 68, 784, 0}},
      {"sdlpp-dullsville", {1716, 15193, 7, 3, 13, 6, 7, 5, 38, 45, 364, 2077}},
      {"unity-newcity", {1, 20000, 7, 0, 0, 0, 0, 0, 0, 0, 0, 3493}},
  };
  for (const auto& [name, expected] : saves)
    EXPECT_EQ(fingerprint_of(open_other_save(name).city), expected) << name;
}

TEST(OtherProgramsSaves, SayWhatCouldNotBeKept) {
  BOROUGH_REQUIRE_REFERENCE();
  EXPECT_THAT(open_other_save("micropylis-smogtown").repairs,
              testing::Contains("the speed was 4; it is now 3"));
  EXPECT_THAT(
      read_city_file(test::read_file(*test::reference_dir() / "cities/boston.cty"))->repairs,
      testing::Contains(testing::HasSubstr("the year is 10531392")));
  EXPECT_THAT(open_other_save("divercity-bruce").repairs,
              testing::Contains(testing::HasSubstr("does not know 3 of the buildings")));
}

TEST(RealCities, OpenFullyFundedAndExportWithTheSameMapFundsAndDate) {
  BOROUGH_REQUIRE_REFERENCE();
  int cities = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*reference_dir() / "cities")) {
    if (entry.path().extension() != ".cty") continue;
    SCOPED_TRACE(entry.path().filename().string());
    const std::string original = read_file(entry.path());
    const CityFile city = read_city_file(original).value().city;
    const std::string exported = write_cty(city).value();
    EXPECT_EQ(city.shares, CityFile::Shares{});
    EXPECT_EQ(exported.substr(2896, 4), original.substr(2896, 4));
    EXPECT_EQ(exported.substr(2980, 4), original.substr(2980, 4));
    EXPECT_TRUE(exported.substr(3120) == original.substr(3120));
    ++cities;
  }
  EXPECT_GT(cities, 0);
}

}  // namespace
}  // namespace borough::test
