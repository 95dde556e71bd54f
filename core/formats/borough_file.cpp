#include "core/formats/borough_file.hpp"

#include <fmt/format.h>

#include "core/formats/bits.hpp"
#include "core/formats/city_file.hpp"
#include "core/formats/sealing.hpp"

namespace borough {
namespace {

// The first byte keeps it from being taken for text.
constexpr std::string_view kBoroughSignature = "\211Borough";
constexpr int kBoroughFileVersion = 1;

std::string take_line(std::string_view& content) {
  const std::size_t end = content.find('\n');
  if (end == std::string_view::npos) throw Malformed("its rules or its name are missing");
  const std::string_view line = content.substr(0, end);
  content.remove_prefix(end + 1);
  return std::string(line);
}

}  // namespace

std::expected<std::string, std::string> write_borough_file(const BoroughFile& file) {
  const std::string content =
      fmt::format("{}\n{}\n{}", file.rules, file.name, formats::deflated(file.snapshot));
  constexpr std::size_t kRoomForWrapping = 64;
  if (file.snapshot.size() > kMaxBoroughSnapshotBytes ||
      content.size() > kMaxCityFileBytes - kRoomForWrapping)
    return std::unexpected(fmt::format(
        "the city is too large for a .borough file, which holds {} MiB", kMaxCityFileBytes >> 20U));
  return std::string(kBoroughSignature) + formats::sealed(kBoroughFileVersion, content);
}

bool is_borough_file(std::string_view bytes) { return bytes.starts_with(kBoroughSignature); }

std::expected<BoroughFile, std::string> read_borough_file(std::string_view bytes) {
  if (!is_borough_file(bytes)) return std::unexpected("this is not a .borough file");
  auto content = formats::unsealed(bytes.substr(kBoroughSignature.size()), kBoroughFileVersion);
  if (!content) return std::unexpected("the file " + content.error());
  try {
    return BoroughFile{take_line(*content), take_line(*content),
                       formats::inflated(*content, kMaxBoroughSnapshotBytes)};
  } catch (const Malformed& fault) {
    return std::unexpected(fmt::format("the file cannot be read: {}", fault.what()));
  }
}

}  // namespace borough
