#include "server/store/backup.hpp"

#include <ctime>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>

#include <fmt/format.h>

#include "proto/link/data_lock.hpp"
#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "proto/link/os.hpp"
#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace borough::server {
namespace {

namespace fs = std::filesystem;

fs::path with_suffix(fs::path path, std::string_view suffix) { return path += suffix; }

// Returns a draft beside `to`, which has passed SQLite's own check and then `finish`.
fs::path checked_copy(const fs::path& from, const fs::path& to,
                      const std::function<void(Database&)>& finish) {
  if (!fs::is_regular_file(from)) throw std::runtime_error("there is no " + from.string());
  fs::path draft = with_suffix(to, ".partial");
  or_throw(write_whole_file(draft, "", Readers::Owner));
  try {
    Database(from).change("VACUUM INTO ?", {sqlite_name(draft)});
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
  os::flush_directory(file.parent_path());
}

fs::path restore(const fs::path& data, const fs::path& file) {
  if (DataLock::is_held(data))
    throw std::runtime_error(fmt::format("a server is using {}; stop it first", data.string()));
  const DataLock lock(data);
  const fs::path live = sqlite_path(data);
  const fs::path draft = checked_copy(file, live, prepare_schema);
  // SQLite sees to the owner of its own logs.
  if (const auto error = os::give_to_directorys_owner(draft))
    throw std::system_error(error, "cannot hand over " + draft.string());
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
  os::flush_directory(data);
  return replaced;
}

}  // namespace borough::server
