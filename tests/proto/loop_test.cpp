#include "proto/wire/loop.hpp"

#include <thread>
#include <vector>

#include <gmock/gmock.h>

namespace borough::wire {
namespace {

TEST(Loop, KeepsTheOrderOfItsOwnTasksAndOtherThreads) {
  Loop loop;
  std::vector<int> order;
  loop.call([&] {
    loop.post([&] { order.push_back(1); });
    std::thread([&] { loop.post([&] { order.push_back(2); }); }).join();
  });
  loop.call([&] { EXPECT_THAT(order, testing::ElementsAre(1, 2)); });
}

}  // namespace
}  // namespace borough::wire
