#include <cstdint>

#include "core/formats/borough_file.hpp"
#include "core/formats/sealing.hpp"
#include "core/snapshot/snapshot.pb.h"
#include "tests/fuzz/mutation.hpp"

namespace borough::test {
namespace {

snapshot::Snapshot state_of(const RuleSet& rules) {
  snapshot::Snapshot state;
  if (!state.ParseFromString(troubled(rules)->save())) std::abort();
  return state;
}

// Powers of two and their neighbours lie on both sides of most limits.
void change_a_value(snapshot::Snapshot& state, FuzzedDataProvider& input) {
  auto& field = *state.mutable_fields(input.ConsumeIntegralInRange(0, state.fields_size() - 1));
  if (field.values().empty()) return;
  const int index = input.ConsumeIntegralInRange(0, field.values_size() - 1);
  const int power = input.ConsumeIntegralInRange(0, input.ConsumeBool() ? 62 : 31);
  const std::int64_t size = (std::int64_t{1} << power) - input.ConsumeIntegralInRange(0, 1);
  field.set_values(index, input.ConsumeBool() ? -size : size);
}

}  // namespace
}  // namespace borough::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace borough;
  using namespace borough::test;
  FuzzedDataProvider input(data, size);
  snapshot::Snapshot state = sample(input, state_of);
  const int depth = input.ConsumeIntegralInRange(0, 15);
  for (int changes = input.ConsumeIntegralInRange(1, 3); changes > 0; --changes)
    change_a_value(state, input);

  const std::string snapshot = state.SerializeAsString();
  std::string file = write_borough_file({state.rules(), "Leeds",
                                         depth == 15 ? mutated(snapshot, input) : snapshot})
                         .value();
  constexpr std::size_t kSignatureBytes = 8;
  if (depth == 14) {
    const std::string content(
        formats::unsealed(std::string_view(file).substr(kSignatureBytes), 1).value());
    file = file.substr(0, kSignatureBytes) + formats::sealed(1, mutated(content, input));
  }
  // Long enough to pass a year's end, with its budget and evaluation.
  open_and_host(depth == 13 ? mutated(file, input) : file, 800);
  return 0;
}
