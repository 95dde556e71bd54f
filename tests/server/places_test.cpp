#include "proto/wire/places.hpp"

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/access/limits.hpp"

namespace borough::wire {
namespace {

class AllPlaces : public testing::Test {
 protected:
  // How many the caller got.
  int take_all(const std::string& caller) {
    const auto address = boost::asio::ip::make_address(caller);
    int count = 0;
    for (; auto place = places.take(address); ++count) taken.push_back(std::move(place));
    return count;
  }

  Places places{server::limits::kConnections,
                {server::limits::kPlacesInReserve, server::limits::kReserveForEachAddress}};
  std::vector<std::shared_ptr<void>> taken;
};

TEST_F(AllPlaces, GoToOneAddressExceptTheReserveWhichOthersShare) {
  EXPECT_EQ(take_all("192.0.2.1"), 15'000);
  for (int other = 1; other <= 20; ++other)
    EXPECT_EQ(take_all("198.51.100." + std::to_string(other)), 50);
  EXPECT_EQ(take_all("203.0.113.1"), 0);

  taken.pop_back();
  EXPECT_EQ(take_all("192.0.2.1"), 0);
  EXPECT_EQ(take_all("203.0.113.1"), 1);
  taken.clear();
  EXPECT_EQ(take_all("203.0.113.1"), 15'000);
}

TEST_F(AllPlaces, CountAnIPv6NetworkAsOneAddressAndMappedAddressesApart) {
  EXPECT_EQ(take_all("2001:db8::1"), 15'000);
  EXPECT_EQ(take_all("2001:db8::ffff:0:0:2"), 0);
  EXPECT_EQ(take_all("2001:db8:0:1::1"), 50);
  EXPECT_EQ(take_all("::ffff:192.0.2.1"), 50);
  EXPECT_EQ(take_all("::ffff:192.0.2.2"), 50);
  EXPECT_EQ(take_all("192.0.2.2"), 0);
}

}  // namespace
}  // namespace borough::wire
