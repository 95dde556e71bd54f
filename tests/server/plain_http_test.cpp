#include <gmock/gmock.h>

#include "tests/server/raw_client.hpp"
#include "tests/support/server_process.hpp"

namespace borough::server {
namespace {

using testing::HasSubstr;

TEST(PlainHttp, ToAListenerWithTlsIsSentOnToThePageAndGetsNothingElse) {
  const test::ServerProcess server({}, "0.0.0.0");
  const Address address = server.link().address;
  const auto answer_to = [&](const std::string& path, const std::string& host) {
    return test::http_exchange(address, "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
  };
  for (const auto* path : {"/", "/metrics"})
    EXPECT_THAT(answer_to(path, "city.example:7420"),
                testing::AllOf(testing::StartsWith("HTTP/1.1 307"),
                               HasSubstr("Location: https://city.example:7420/\r\n")));
  EXPECT_THAT(answer_to("/", "<not a host>"),
              testing::AllOf(testing::StartsWith("HTTP/1.1 400"), HasSubstr("Use https://")));
  EXPECT_TRUE(test::RawClient(server.link()).hello().has_welcome());
}

}  // namespace
}  // namespace borough::server
