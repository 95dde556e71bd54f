#include <cstdint>

#include "core/formats/bits.hpp"
#include "core/formats/city_link.hpp"
#include "core/formats/sealing.hpp"
#include "tests/fuzz/mutation.hpp"

namespace borough::test {
namespace {

// A checksum and compression would stop nearly every change at the door, so changes are made
// inside them.
struct OpenedLink {
  std::string text, head, body;
};

OpenedLink link_of(const RuleSet& rules) {
  const PackedCity city{rules.description().name, "Leeds", troubled(rules)->sketch(SketchOf::City)};
  const std::string packed = pack(city);
  const std::string_view content = formats::unsealed(packed, 1).value();
  for (std::size_t head = 0;; ++head) {
    try {
      const std::string body = formats::inflated(content.substr(head), 1U << 20U);
      if (formats::deflated(body) == content.substr(head))
        return {city_link(city), std::string(content.substr(0, head)), body};
    } catch (const Malformed&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace borough::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace borough;
  using namespace borough::test;
  FuzzedDataProvider input(data, size);
  const OpenedLink& link = sample(input, link_of);
  if (input.ConsumeIntegralInRange(0, 7) == 7) {
    open_and_host(mutated(link.text, input), 0);
    return 0;
  }
  const std::string head = input.ConsumeBool() ? mutated(link.head, input) : link.head;
  // Large maps are slow, and are read by the same code.
  const auto city =
      unpack(formats::sealed(1, head + formats::deflated(mutated(link.body, input))), 64);
  if (city) open_and_host(city_link(*city), 40);
  return 0;
}
