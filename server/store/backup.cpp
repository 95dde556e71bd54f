#include "server/store/backup.hpp"

#include <cerrno>
#include <ctime>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>

#include <boost/interprocess/sync/file_lock.hpp>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "proto/link/files.hpp"
#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace borough::server {
namespace {

namespace fs = std::filesystem;

void or_throw(const std::expected<void, std::string>& outcome) {
  if (!outcome) throw std::runtime_error(outcome.error());
}

fs::path with_suffix(fs::path path, std::string_view suffix) { return path += suffix; }

// What root makes in a service's directory must be the service's. SQLite sees to its own logs.
void give_to_owner_of(const fs::path& directory, const fs::path& file) {
  if (::geteuid() != 0) return;
  struct stat status{};
  if (::stat(directory.c_str(), &status) != 0 ||
      ::lchown(file.c_str(), status.st_uid, status.st_gid) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot hand over " + file.string());
}

// Returns a draft beside `to`, which has passed SQLite's own check and then `finish`.
fs::path checked_copy(const fs::path& from, const fs::path& to,
                      const std::function<void(Database&)>& finish) {
  if (!fs::is_regular_file(from)) throw std::runtime_error("there is no " + from.string());
  fs::path draft = with_suffix(to, ".partial");
  or_throw(write_whole_file(draft, "", Readers::Owner));
  try {
    Database(from).change("VACUUM INTO ?", {fs::absolute(draft).string()});
    Database copy(draft);
    if (copy.number("SELECT count(*) FROM sqlite_schema WHERE name = 'journal'") == 0)
      throw std::runtime_error("it is not Borough's data");
    copy.each("PRAGMA integrity_check(1)", {}, [](const Row& row) {
      if (row.bytes(0) != "ok") throw std::runtime_error("it is damaged: " + row.bytes(0));
    });
    finish(copy);
  } catch (const std::exception& error) {
    fs::remove(draft);
    throw std::runtime_error(fmt::format("cannot copy {}: {}", from.string(), error.what()));
  }
  return draft;
}

}  // namespace

void back_up(const fs::path& data, const fs::path& file) {
  if (fs::exists(file)) throw std::runtime_error(file.string() + " exists; choose another name");
  fs::rename(checked_copy(sqlite_path(data), file, [](Database&) {}), file);
}

fs::path restore(const fs::path& data, const fs::path& file) {
  or_throw(make_private_dir(data));
  if (!fs::exists(data / "lock")) {
    or_throw(write_whole_file(data / "lock", "", Readers::Owner, IfExists::Keep));
    give_to_owner_of(data, data / "lock");
  }
  boost::interprocess::file_lock lock((data / "lock").string().c_str());
  if (!lock.try_lock())
    throw std::runtime_error(fmt::format("a server is using {}; stop it first", data.string()));

  const fs::path live = sqlite_path(data);
  const fs::path draft = checked_copy(file, live, prepare_schema);
  give_to_owner_of(data, draft);
  fs::path replaced;
  for (auto stamp = std::time(nullptr);
       fs::exists(live) && (replaced.empty() || fs::exists(replaced)); ++stamp)
    replaced = data / fmt::format("replaced-{}.db", stamp);
  // The log belongs to the old file, and would damage the new one.
  if (!replaced.empty()) fs::rename(live, replaced);
  if (const fs::path log = with_suffix(live, "-wal"); !replaced.empty() && fs::exists(log))
    fs::rename(log, with_suffix(replaced, "-wal"));
  for (const auto* suffix : {"-wal", "-shm"}) fs::remove(with_suffix(live, suffix));
  fs::rename(draft, live);
  return replaced;
}

}  // namespace borough::server
