// Preloaded into a server, it makes every flush to the disk wait while the file that the variable
// STALL_WHILE names exists.
#include <cstdlib>

#include <sys/syscall.h>
#include <unistd.h>

namespace {

int flush_when_free(long call, int file) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the server never changes its environment.
  const char* flag = std::getenv("STALL_WHILE");
  while (flag != nullptr && ::access(flag, F_OK) == 0) ::usleep(10'000);
  return static_cast<int>(::syscall(call, file));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" int fsync(int file) { return flush_when_free(SYS_fsync, file); }
extern "C" int fdatasync(int file) { return flush_when_free(SYS_fdatasync, file); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
