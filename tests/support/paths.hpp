#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace borough::test {

std::filesystem::path source_dir();
std::filesystem::path program_path(std::string_view name);

// City files from other programs are not ours to ship. They are looked for in
// BOROUGH_REFERENCE_DIR, then in ../shared/reference; a test without them reports a skip.
std::optional<std::filesystem::path> reference_dir();

std::string read_file(const std::filesystem::path& path);

}  // namespace borough::test

#define BOROUGH_REQUIRE_REFERENCE() \
  if (!::borough::test::reference_dir()) GTEST_SKIP() << "set BOROUGH_REFERENCE_DIR to run this"
