#include "tests/support/paths.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace borough::test {

std::filesystem::path source_dir() { return SOURCE_DIR; }

std::filesystem::path program_path(std::string_view name) {
  return std::filesystem::path(PROGRAM_DIR) / name;
}

std::optional<std::filesystem::path> reference_dir() {
  const char* chosen = std::getenv("BOROUGH_REFERENCE_DIR");  // NOLINT(concurrency-mt-unsafe)
  auto directory = chosen ? chosen : source_dir().parent_path() / "shared" / "reference";
  if (!std::filesystem::is_directory(directory)) return std::nullopt;
  return directory;
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace borough::test
