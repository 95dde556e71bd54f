#include "core/snapshot/archive.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/snapshot/snapshot.pb.h"

namespace borough {
namespace {

constexpr std::uint32_t kSnapshotFormat = 1;

}  // namespace

std::string SnapshotWriter::finish(const RulesDescription& rules) const {
  snapshot::Snapshot message;
  message.set_format(kSnapshotFormat);
  message.set_rules(rules.name);
  message.set_rules_version(rules.version);
  for (const auto& [name, values] : fields_) {
    snapshot::Snapshot::Field& field = *message.add_fields();
    field.set_name(name);
    field.mutable_values()->Add(values.begin(), values.end());
  }
  return message.SerializeAsString();
}

std::expected<SnapshotReader, std::string> SnapshotReader::open(std::string_view bytes,
                                                                const RulesDescription& rules) {
  snapshot::Snapshot message;
  if (!std::in_range<int>(bytes.size()) ||
      !message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      message.format() == 0)
    return std::unexpected("this is not a snapshot of a city");
  if (message.format() > kSnapshotFormat ||
      std::cmp_greater(message.rules_version(), rules.version))
    return std::unexpected("the snapshot was written by a newer version of Borough");
  if (message.rules() != rules.name)
    return std::unexpected(fmt::format("the snapshot is not of a {} city", rules.name));

  SnapshotReader reader;
  reader.version_ = static_cast<int>(message.rules_version());
  for (const snapshot::Snapshot::Field& field : message.fields())
    reader.fields_[field.name()].assign(field.values().begin(), field.values().end());
  return reader;
}

}  // namespace borough
