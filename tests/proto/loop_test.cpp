#include "proto/wire/loop.hpp"

#include <future>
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

TEST(Loop, LetsTasksRunBetweenItsChores) {
  Loop loop;
  std::vector<int> order;
  std::promise<void> done;
  loop.post([&] {
    loop.post_chore([&] {
      order.push_back(1);
      loop.post([&] { order.push_back(2); });
    });
    loop.post_chore([&] { done.set_value(); });
  });
  done.get_future().wait();
  EXPECT_THAT(order, testing::ElementsAre(1, 2));
}

}  // namespace
}  // namespace borough::wire
