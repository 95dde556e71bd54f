#pragma once

#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "proto/link/data_lock.hpp"
#include "proto/wire/loop.hpp"
#include "server/store/database.hpp"
#include "server/store/tenure.hpp"
#include "server/telemetry/metrics.hpp"

namespace borough::server {

std::filesystem::path sqlite_path(const std::filesystem::path& directory);

// The database, on a thread of its own so that no city waits for the disk. All the writes that
// queue up during one commit share the next.
//
// A job is `work(Database&)`, which may throw, and `then(std::expected<Result, std::string>)`,
// which runs on the given loop. A write is all or nothing, and its `then` runs once it is durable.
// Writes keep their order, and a read sees every write queued before it.
class Store {
 public:
  // SQLite in the directory, or PostgreSQL if there is a URL. Throws if the data cannot be opened,
  // or another server holds the directory.
  Store(const std::filesystem::path& directory, Metrics& metrics, const std::string& url = {});
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // Null unless the database is PostgreSQL. Jobs then succeed only during a term, and losing the
  // connection during one of them ends the term.
  Tenure* tenure() const { return tenure_.get(); }

  void write(wire::Loop& loop, auto work, auto then) {
    enqueue(writes_, job_of(loop, std::move(work), std::move(then)));
  }
  void read(wire::Loop& loop, auto work, auto then) {
    enqueue(reads_, job_of(loop, std::move(work), std::move(then)));
  }

  // For starting and stopping: waits for the jobs queued so far, then runs one here and now.
  void wait(const std::function<void(Database&)>& work = {});
  // Jobs that have not begun never run.
  void stop() { thread_.stop(); }

 private:
  struct Job {
    std::move_only_function<void(Database&)> work;
    std::move_only_function<void(const std::optional<std::string>& failure)> finish;
    std::optional<std::string> failure{};
  };

  template <typename Work, typename Then>
  static Job job_of(wire::Loop& loop, Work work, Then then) {
    using Result = std::invoke_result_t<Work&, Database&>;
    using Outcome = std::expected<Result, std::string>;
    const auto outcome = std::make_shared<Outcome>();
    return {[outcome, work = std::move(work)](Database& database) mutable {
              if constexpr (std::is_void_v<Result>)
                work(database);
              else
                *outcome = work(database);
            },
            [&loop, outcome,
             then = std::move(then)](const std::optional<std::string>& failure) mutable {
              if (failure) *outcome = std::unexpected(*failure);
              loop.post([outcome, then = std::move(then)]() mutable { then(std::move(*outcome)); });
            }};
  }

  void enqueue(std::vector<Job>& queue, Job job);
  void run_queued();
  std::optional<std::string> await_database();
  void attempt(Job& job);
  void commit(std::vector<Job>& writes);
  void roll_back();
  void finish(Job& job);

  Metrics& metrics_;
  std::unique_ptr<DataLock> lock_;
  std::unique_ptr<Tenure> tenure_;
  std::optional<Database> database_;
  std::mutex mutex_;
  std::vector<Job> writes_, reads_;
  wire::Loop thread_;
};

}  // namespace borough::server
