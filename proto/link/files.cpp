#include "proto/link/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include "proto/link/os.hpp"
#include "proto/link/secrets.hpp"

namespace borough {
namespace {

namespace fs = std::filesystem;

std::unexpected<std::string> cannot(std::string_view verb, const fs::path& path,
                                    std::error_code error) {
  return std::unexpected(fmt::format("cannot {} {}: {}", verb, path.string(), error.message()));
}

fs::perms permissions_for(Readers readers, const fs::file_status& replaced) {
  constexpr fs::perms kPrivate{0600};
  constexpr fs::perms kUsual{0666};
  if (readers == Readers::Owner) return kPrivate;
  return fs::exists(replaced) ? replaced.permissions() & kUsual : kUsual;
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path user_dir(const char* variable, std::string_view under_home) {
  if (const auto chosen = environment_variable(variable)) return fs::path(*chosen) / "borough";
  return fs::path(environment_variable(os::kHomeVariable).value_or(".")) / under_home / "borough";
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
  if (!file.eof()) return cannot("read", path, {errno, std::generic_category()});
  return content;
}

std::expected<void, std::string> write_whole_file(const fs::path& path, std::string_view content,
                                                  Readers readers, IfExists if_exists) {
  std::error_code error;
  const fs::file_status replaced = fs::symlink_status(path, error);
  // Renaming would put the file in the place of a link, or of /dev/stdout itself.
  if (if_exists == IfExists::Replace && fs::exists(replaced) && !fs::is_regular_file(replaced))
    return std::unexpected(
        fmt::format("cannot write {}: it is a directory, a link or a device", path.string()));

  const fs::path draft = path.parent_path() / (".borough-" + to_hex(random_bytes(8)));
  error = os::write_new_file(draft, content, permissions_for(readers, replaced));
  if (!error && if_exists == IfExists::Replace) {
    fs::rename(draft, path, error);
  } else if (!error) {
    fs::create_hard_link(draft, path, error);
    if (error == std::errc::file_exists) error.clear();
  }
  std::error_code already_gone;
  fs::remove(draft, already_gone);
  if (error) return cannot("write", path, error);
  os::flush_directory(path.parent_path());
  return {};
}

}  // namespace borough
