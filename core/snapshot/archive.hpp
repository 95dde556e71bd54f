#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "core/city/description.hpp"

// A rule set names each part of its state once, in a function that takes either a SnapshotWriter
// or a SnapshotReader. A part is an integer, a bool or an enumerator, a range or an optional of
// parts, or a struct that has SnapshotMembers.
namespace borough {

namespace archive_detail {

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <typename T>
concept Resizable = requires(T list) { list.resize(0); };

template <typename T>
concept Optional = requires(T maybe) { maybe.emplace(); };

}  // namespace archive_detail

// Specialise with `static auto tie(auto& value)`. Stored snapshots depend on the order.
template <typename Struct>
struct SnapshotMembers;

class SnapshotWriter {
 public:
  void operator()(std::string_view name, const auto& part) {
    fields_.emplace_back(name, std::vector<std::int64_t>{});
    put(part, fields_.back().second);
  }
  std::string finish(const RulesDescription& rules) const;

 private:
  template <typename Part>
  static void put(const Part& part, std::vector<std::int64_t>& values) {
    if constexpr (archive_detail::Scalar<Part>) {
      values.push_back(static_cast<std::int64_t>(part));
    } else if constexpr (archive_detail::Optional<Part>) {
      put(part.has_value(), values);
      if (part) put(*part, values);
    } else if constexpr (std::ranges::range<Part>) {
      if constexpr (archive_detail::Resizable<Part>) put(part.size(), values);
      for (const auto& element : part) put(element, values);
    } else {
      std::apply([&](const auto&... members) { (put(members, values), ...); },
                 SnapshotMembers<Part>::tie(part));
    }
  }

  std::vector<std::pair<std::string, std::vector<std::int64_t>>> fields_;
};

class SnapshotReader {
 public:
  // Refuses what other rules wrote, or a later version of these.
  static std::expected<SnapshotReader, std::string> open(std::string_view bytes,
                                                         const RulesDescription& rules);

  void operator()(std::string_view name, auto&& part) {
    const auto field = fields_.find(name);
    std::span<const std::int64_t> values;
    if (field != fields_.end()) values = field->second;
    if ((!get(part, values) || !values.empty()) && !error_)
      error_ = "the snapshot's " + std::string(name) + " is missing or damaged";
  }
  // Of the rules that wrote it.
  int version() const { return version_; }
  // About the first field that could not be read.
  const std::optional<std::string>& error() const { return error_; }

 private:
  template <typename Part>
  static bool get(Part& part, std::span<const std::int64_t>& values) {
    if constexpr (archive_detail::Scalar<Part>) {
      if (values.empty()) return false;
      const std::int64_t value = values.front();
      values = values.subspan(1);
      part = static_cast<Part>(value);
      return static_cast<std::int64_t>(part) == value;
    } else if constexpr (archive_detail::Optional<Part>) {
      bool present = false;
      return get(present, values) && (!present || get(part.emplace(), values));
    } else if constexpr (std::ranges::range<Part>) {
      if constexpr (archive_detail::Resizable<Part>) {
        std::size_t count = 0;
        if (!get(count, values) || count > values.size()) return false;
        part.resize(count);
      }
      return std::ranges::all_of(part, [&](auto& element) { return get(element, values); });
    } else {
      return std::apply([&](auto&... members) { return (get(members, values) && ...); },
                        SnapshotMembers<Part>::tie(part));
    }
  }

  std::map<std::string, std::vector<std::int64_t>, std::less<>> fields_;
  std::optional<std::string> error_;
  int version_ = 0;
};

}  // namespace borough
