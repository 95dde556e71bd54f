#include <gtest/gtest.h>

#include "../../cmake/move_only_function.hpp"

namespace borough::polyfill {
namespace {

TEST(MoveOnlyFunction, OwnsWhatCannotBeCopiedAndIsEmptyOnceGivenAway) {
  MoveOnlyFunction<int(std::unique_ptr<int>)> add =
      [sum = std::make_unique<int>(1)](std::unique_ptr<int> more) { return *sum += *more; };
  EXPECT_EQ(add(std::make_unique<int>(2)), 3);

  auto taken = std::exchange(add, nullptr);
  EXPECT_FALSE(add);
  EXPECT_TRUE(taken != nullptr);
  EXPECT_EQ(taken(std::make_unique<int>(4)), 7);
}

}  // namespace
}  // namespace borough::polyfill
