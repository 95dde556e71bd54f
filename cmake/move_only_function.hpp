#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

// As much of std::move_only_function as Borough uses, for libc++ (and so macOS), which has none.
// Toolchain.cmake puts it before every source there.
namespace borough::polyfill {

template <typename Signature>
class MoveOnlyFunction;

template <typename Result, typename... Arguments>
class MoveOnlyFunction<Result(Arguments...)> {
 public:
  MoveOnlyFunction() = default;
  // NOLINTBEGIN(google-explicit-constructor): the standard's converts too.
  MoveOnlyFunction(std::nullptr_t) {}
  template <typename Callable>
    requires(!std::same_as<Callable, MoveOnlyFunction> &&
             std::is_invocable_r_v<Result, Callable&, Arguments...>)
  MoveOnlyFunction(Callable callable)
      : target_(std::make_unique<Holder<Callable>>(std::move(callable))) {}
  // NOLINTEND(google-explicit-constructor)

  Result operator()(Arguments... arguments) {
    return target_->call(std::forward<Arguments>(arguments)...);
  }
  explicit operator bool() const { return target_ != nullptr; }
  bool operator==(std::nullptr_t) const { return target_ == nullptr; }

 private:
  struct Target {
    virtual ~Target() = default;
    virtual Result call(Arguments&&... arguments) = 0;
  };
  template <typename Callable>
  struct Holder final : Target {
    explicit Holder(Callable&& given) : callable(std::move(given)) {}
    Result call(Arguments&&... arguments) override {
      return static_cast<Result>(std::invoke(callable, std::forward<Arguments>(arguments)...));
    }
    Callable callable;
  };

  std::unique_ptr<Target> target_;
};

}  // namespace borough::polyfill

#ifndef __cpp_lib_move_only_function
namespace std {
template <typename Signature>
using move_only_function = borough::polyfill::MoveOnlyFunction<Signature>;
}
#endif
