#pragma once

#include <filesystem>
#include <memory>

namespace borough {

// Keeps every other program out of a server's data directory. The system releases it however the
// process ends.
class DataLock {
 public:
  // Makes the directory if need be. Throws if another holds the lock.
  explicit DataLock(const std::filesystem::path& directory);
  DataLock(const DataLock&) = delete;
  DataLock& operator=(const DataLock&) = delete;
  ~DataLock();

  // Never ask in the process that holds it: closing the file there would release it.
  static bool is_held(const std::filesystem::path& directory);

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace borough
