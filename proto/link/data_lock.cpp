#include "proto/link/data_lock.hpp"

#include <chrono>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <boost/interprocess/sync/file_lock.hpp>

#include "proto/link/files.hpp"
#include "proto/link/or_throw.hpp"
#include "proto/link/os.hpp"

namespace borough {

struct DataLock::File {
  boost::interprocess::file_lock lock;
};

DataLock::DataLock(const std::filesystem::path& directory) {
  const std::filesystem::path path = directory / "lock";
  or_throw(make_private_dir(directory));
  if (!std::filesystem::exists(path)) {
    or_throw(write_whole_file(path, "", Readers::Owner, IfExists::Keep));
    if (const auto error = os::give_to_directorys_owner(path))
      throw std::system_error(error, "cannot hand over " + path.string());
  }
  file_ = std::make_unique<File>(File{path.c_str()});
  // Whoever asks whether it is held shares it for an instant.
  constexpr int kMaxTries = 100;
  for (int tries = 1; !file_->lock.try_lock(); ++tries) {
    if (tries == kMaxTries || !file_->lock.try_lock_sharable())
      throw std::runtime_error("another server is using it; stop that first");
    file_->lock.unlock_sharable();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

DataLock::~DataLock() = default;

bool DataLock::is_held(const std::filesystem::path& directory) {
  const std::filesystem::path path = directory / "lock";
  return std::filesystem::exists(path) &&
         !boost::interprocess::file_lock(path.c_str()).try_lock_sharable();
}

}  // namespace borough
