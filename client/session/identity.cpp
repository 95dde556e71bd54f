#include "client/session/identity.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "proto/link/files.hpp"
#include "proto/link/os.hpp"
#include "proto/link/secrets.hpp"

namespace borough::client {
namespace {

constexpr std::size_t kSecretBytes = 32;
constexpr std::size_t kMaxIdentityFileBytes = 4096;
constexpr std::string_view kSecretPrefix = "borough-identity-1:";

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text;
}

bool is_secret_line(std::string_view line) {
  return line.starts_with(kSecretPrefix) && line.size() == kSecretPrefix.size() + 2 * kSecretBytes;
}

}  // namespace

std::filesystem::path config_dir() { return user_dir("XDG_CONFIG_HOME", ".config"); }

Identity new_identity(std::string name) {
  return {to_hex(random_bytes(kSecretBytes)), std::move(name)};
}

std::expected<Identity, std::string> load_identity(const std::filesystem::path& directory) {
  const auto path = directory / "identity";
  if (std::error_code unreadable; !std::filesystem::exists(path, unreadable)) {
    auto made = make_private_dir(directory);
    // Of two programs that start at once, both get the secret that was written first.
    if (made)
      made = write_whole_file(path, fmt::format("{}{}\n", kSecretPrefix, new_identity("").secret),
                              Readers::Owner, IfExists::Keep);
    if (!made) return std::unexpected(made.error());
  }
  const auto content = read_whole_file(path, kMaxIdentityFileBytes);
  if (!content) return std::unexpected(content.error());
  const std::string line = trimmed(*content);
  if (!is_secret_line(line))
    return std::unexpected(
        fmt::format("{} is damaged; restore it, or delete it to be a new player", path.string()));

  std::string name =
      trimmed(read_whole_file(directory / "name", kMaxIdentityFileBytes).value_or(""));
  if (name.empty()) name = environment_variable(os::kUserVariable).value_or("Player");
  return Identity{line.substr(kSecretPrefix.size()), name};
}

std::expected<void, std::string> save_name(const std::filesystem::path& directory,
                                           const std::string& name) {
  if (auto made = make_private_dir(directory); !made) return made;
  return write_whole_file(directory / "name", name + "\n", Readers::Owner);
}

std::expected<void, std::string> export_identity(const std::filesystem::path& directory,
                                                 const std::filesystem::path& file) {
  const auto identity = load_identity(directory);
  if (!identity) return std::unexpected(identity.error());
  // That may be the only copy, and nothing can bring a secret back.
  if (std::error_code unreadable; std::filesystem::is_regular_file(file, unreadable)) {
    const std::string there = read_whole_file(file, kMaxIdentityFileBytes).value_or("");
    if (there.starts_with(kSecretPrefix) && !there.contains(identity->secret))
      return std::unexpected(
          fmt::format("{} holds another identity; choose another name", file.string()));
  }
  return write_whole_file(
      file, fmt::format("{}{}\n{}\n", kSecretPrefix, identity->secret, identity->name),
      Readers::Owner);
}

std::expected<void, std::string> import_identity(const std::filesystem::path& directory,
                                                 const std::filesystem::path& file) {
  const auto content = read_whole_file(file, kMaxIdentityFileBytes);
  if (!content) return std::unexpected(content.error());
  const std::size_t end = std::min(content->find('\n'), content->size());
  const std::string line = trimmed(content->substr(0, end));
  const std::string name = trimmed(content->substr(std::min(end + 1, content->size())));
  if (!is_secret_line(line))
    return std::unexpected(fmt::format("{} is not an exported identity", file.string()));

  auto done = make_private_dir(directory);
  if (std::error_code unreadable;
      done && std::filesystem::exists(directory / "identity", unreadable))
    if (const auto before = load_identity(directory))
      done = export_identity(directory,
                             directory / fmt::format("identity-before-{}",
                                                     to_hex(sha256(before->secret)).substr(0, 8)));
  if (done) done = write_whole_file(directory / "identity", line + "\n", Readers::Owner);
  return done && !name.empty() ? save_name(directory, name) : done;
}

}  // namespace borough::client
