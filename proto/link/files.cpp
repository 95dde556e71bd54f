#include "proto/link/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "proto/link/secrets.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header.

namespace borough {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::unexpected<std::string> cannot(std::string_view verb, const fs::path& path,
                                    std::error_code error) {
  return std::unexpected(fmt::format("cannot {} {}: {}", verb, path.string(), error.message()));
}

// Streams can neither set the mode as they make a file nor flush it to the disk.
std::error_code write_new_file(const fs::path& path, std::string_view content, Readers readers) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          readers == Readers::Owner ? 0600 : 0666);
  if (file < 0) return last_error();
  while (!content.empty()) {
    const auto written = ::write(file, content.data(), content.size());
    if (written < 0) break;
    content.remove_prefix(written);
  }
  const auto error = content.empty() && ::fsync(file) == 0 ? std::error_code{} : last_error();
  ::close(file);
  return error;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  return names;
}

fs::path user_dir(const char* variable, std::string_view under_home) {
  if (const auto chosen = environment_variable(variable)) return fs::path(*chosen) / "borough";
  return fs::path(environment_variable("HOME").value_or(".")) / under_home / "borough";
}

std::expected<void, std::string> make_private_dir(const fs::path& directory) {
  std::error_code error;
  if (fs::create_directories(directory, error))
    fs::permissions(directory, fs::perms::owner_all, error);
  if (error) return cannot("make the directory", directory, error);
  return {};
}

std::expected<std::string, std::string> read_whole_file(const fs::path& path,
                                                        std::size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string content;
  std::array<char, 1U << 14U> chunk{};
  while (file && content.size() <= max_bytes) {
    file.read(chunk.data(), chunk.size());
    content.append(chunk.data(), file.gcount());
  }
  if (content.size() > max_bytes)
    return std::unexpected(
        fmt::format("{} is larger than the limit of {} bytes", path.string(), max_bytes));
  if (!file.eof()) return cannot("read", path, last_error());
  return content;
}

std::expected<void, std::string> write_whole_file(const fs::path& path, std::string_view content,
                                                  Readers readers, IfExists if_exists) {
  const fs::path draft = path.parent_path() / (".borough-" + to_hex(random_bytes(8)));
  std::error_code error = write_new_file(draft, content, readers);
  if (!error && if_exists == IfExists::Replace) {
    fs::rename(draft, path, error);
  } else if (!error) {
    fs::create_hard_link(draft, path, error);
    if (error == std::errc::file_exists) error.clear();
  }
  std::error_code already_gone;
  fs::remove(draft, already_gone);
  if (error) return cannot("write", path, error);
  return {};
}

}  // namespace borough
