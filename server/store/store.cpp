#include "server/store/store.hpp"

#include <exception>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "proto/link/data_lock.hpp"
#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "server/store/leases.hpp"
#include "server/store/schema.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

constexpr const char* kOutOfTerm = "this node has lost touch with the database";

// Whoever made the directory, the cities and the TLS key are for this user alone.
std::filesystem::path private_file(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path))
    or_throw(write_whole_file(path, "", Readers::Owner, IfExists::Keep));
  return path;
}

}  // namespace

std::filesystem::path sqlite_path(const std::filesystem::path& directory) {
  return directory / "borough.db";
}

Store::Store(const std::filesystem::path& directory, Metrics& metrics, const std::string& url)
    : metrics_(metrics) {
  std::string place = directory.string();
  try {
    lock_ = std::make_unique<DataLock>(directory);
    if (!url.empty()) {
      place = "PostgreSQL";
      tenure_ = std::make_unique<Tenure>();
    }
    prepare_schema(database_.emplace(url.empty() ? open_sqlite(private_file(sqlite_path(directory)))
                                                 : open_postgres(url)));
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("cannot open the data in {}: {}", place, error.what()));
  }
}

Store::~Store() = default;

void Store::wait(const std::function<void(Database&)>& work) {
  std::exception_ptr thrown;
  thread_.call([&] {
    try {
      if (!work) return;
      database_->connection().revive();
      work(*database_);
    } catch (...) {
      thrown = std::current_exception();
    }
  });
  if (thrown) std::rethrow_exception(thrown);
}

void Store::enqueue(std::vector<Job>& queue, Job job) {
  const std::scoped_lock lock(mutex_);
  if (writes_.empty() && reads_.empty()) thread_.post_at_once([this] { run_queued(); });
  queue.push_back(std::move(job));
}

void Store::run_queued() {
  std::unique_lock lock(mutex_);
  auto writes = std::exchange(writes_, {});
  auto reads = std::exchange(reads_, {});
  lock.unlock();

  if (const auto failure = await_database()) {
    for (auto* jobs : {&writes, &reads})
      for (Job& job : *jobs) job.finish(failure);
    metrics_.add(Total::StoreFailures, writes.size() + reads.size());
    return;
  }
  if (!writes.empty()) commit(writes);
  for (Job& job : writes) finish(job);
  for (Job& job : reads) {
    attempt(job);
    finish(job);
  }
}

// Jobs wait through a restart of the database that is shorter than what is left of the term.
std::optional<std::string> Store::await_database() {
  if (!tenure_) return std::nullopt;
  while (tenure_->node() != kNoNode) {
    try {
      database_->connection().revive();
      return std::nullopt;
    } catch (const std::runtime_error&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
  return kOutOfTerm;
}

void Store::attempt(Job& job) {
  try {
    job.work(*database_);
  } catch (const std::exception& error) {
    job.failure = error.what();
  }
}

void Store::commit(std::vector<Job>& writes) {
  const auto began = wire::Clock::now();
  try {
    database_->connection().begin();
    if (tenure_ && !pass_fence(*database_, tenure_->node())) {
      tenure_->lapse();
      throw std::runtime_error(kOutOfTerm);
    }
    for (Job& job : writes) {
      database_->change("SAVEPOINT job");
      attempt(job);
      // A full disk makes SQLite roll everything back.
      if (job.failure && !database_->connection().in_transaction())
        throw std::runtime_error(*job.failure);
      if (job.failure) database_->change("ROLLBACK TO job");
      database_->change("RELEASE job");
    }
    database_->change("COMMIT");
  } catch (const std::exception& error) {
    for (Job& job : writes) job.failure = error.what();
    roll_back();
  }
  metrics_.observe(Timing::Commit, wire::Clock::now() - began);
}

void Store::roll_back() try {
  if (database_->connection().in_transaction()) database_->change("ROLLBACK");
} catch (const std::runtime_error&) {
  // Otherwise nothing says what is on the disk, and the server had better end.
  if (!database_->connection().lost()) throw;
}

void Store::finish(Job& job) {
  if (job.failure) {
    // A commit that was cut off may have been made, so nobody must be told that it was not.
    if (tenure_ && database_->connection().lost()) tenure_->lapse();
    metrics_.add(Total::StoreFailures);
    log_warning("the store failed: " + *job.failure);
  }
  job.finish(job.failure);
}

}  // namespace borough::server
