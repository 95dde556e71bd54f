#pragma once

#include <cstdlib>
#include <string>

#include <fuzzer/FuzzedDataProvider.h>

#include "core/rule_sets/rule_sets.hpp"
#include "tests/core/rule_sets/trial.hpp"

namespace borough::test {

// Overwrites a few bytes, and may cut off the end.
inline std::string mutated(std::string bytes, FuzzedDataProvider& input) {
  for (int edits = input.ConsumeIntegralInRange(0, 6); edits > 0 && !bytes.empty(); --edits) {
    const auto at = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size() - 1);
    const auto with = input.ConsumeIntegral<char>();
    bytes[at] = with;
    if (with == '\xFF') bytes.resize(at);
  }
  return bytes;
}

// It must be refused with a cause, or give a city that runs.
inline void open_and_host(const std::string& file, int frames) {
  const auto opened = found_or_open(nullptr, {.file = file});
  if (opened ? !survives_hosting(*opened->founded.city, frames) : opened.error().empty())
    std::abort();
}

// What `make` gives for one of the rule sets, made once.
template <typename Make>
const auto& sample(FuzzedDataProvider& input, Make make) {
  static const auto samples = [&] {
    std::vector<decltype(make(*rule_sets()[0]))> made;
    for (const RuleSet* rules : rule_sets()) made.push_back(make(*rules));
    return made;
  }();
  return samples[input.ConsumeIntegralInRange<std::size_t>(0, samples.size() - 1)];
}

}  // namespace borough::test
