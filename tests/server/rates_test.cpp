#include <gmock/gmock.h>

#include "server/access/request_rates.hpp"

namespace borough::server {
namespace {

using Kind = pb::Request::KindCase;
constexpr RateLimit::Clock::time_point kStart{std::chrono::hours(1)};

int count_admitted(RequestRates& rates, Kind kind, RateLimit::Clock::time_point now,
                   bool by_administrator = false) {
  int count = 0;
  while (rates.admit(kind, by_administrator, now)) ++count;
  return count;
}

TEST(RequestRates, RefuseAFloodOfEachKindAndStillAdmitTheOthers) {
  RequestRates rates;
  for (const auto& [kind, rate] : {std::pair{pb::Request::kOrder, limits::kOrders},
                                   {pb::Request::kPost, limits::kPosts},
                                   {pb::Request::kInspect, limits::kInspections},
                                   {pb::Request::kResync, limits::kHeavyRequests},
                                   {pb::Request::kSeek, limits::kLooksBack}}) {
    EXPECT_EQ(count_admitted(rates, kind, kStart), rate.at_once);
    EXPECT_EQ(rates.admit(kind, false, kStart).error().code(), pb::Error::BUSY);
    RequestRates later = rates;
    EXPECT_EQ(count_admitted(later, kind, kStart + std::chrono::seconds(1)), rate.per_second);
  }
}

TEST(RequestRates, HoldTheAdministratorOnlyToTheRateOfAllRequests) {
  RequestRates rates;
  EXPECT_EQ(count_admitted(rates, pb::Request::kPost, kStart, true), limits::kRequests.at_once);
}

}  // namespace
}  // namespace borough::server
