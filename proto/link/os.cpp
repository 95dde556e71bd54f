#include "proto/link/os.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <tuple>

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header.
#endif

namespace borough::os {
namespace {

namespace fs = std::filesystem;

constexpr int kStandardInput = 0;

std::error_code error_of_last_call() { return {errno, std::generic_category()}; }

#ifdef _WIN32

int create_file(const fs::path& path, fs::perms /*permissions*/) {
  return ::_wopen(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_NOINHERIT,
                  S_IREAD | S_IWRITE);
}

bool flush_file(int file) { return ::_commit(file) == 0; }

#else

int create_file(const fs::path& path, fs::perms permissions) {
  return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                static_cast<mode_t>(permissions));
}

bool flush_file(int file) {
#ifdef __APPLE__  // Its fsync() leaves the bytes in the drive's cache.
  if (::fcntl(file, F_FULLFSYNC) == 0) return true;
#endif
  return ::fsync(file) == 0;
}

#endif

}  // namespace

std::vector<std::string> environment_names() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  return names;
}

std::error_code write_new_file(const fs::path& path, std::string_view content,
                               fs::perms permissions) {
  const int file = create_file(path, permissions);
  if (file < 0) return error_of_last_call();
  while (!content.empty()) {
    const auto written = ::write(file, content.data(), content.size());
    if (written < 0 && errno != EINTR) break;
    if (written > 0) content.remove_prefix(written);
  }
  const auto error = content.empty() && flush_file(file) ? std::error_code{} : error_of_last_call();
  ::close(file);
  return error;
}

bool input_is_terminal() { return ::isatty(kStandardInput) != 0; }

void wait_for_end_of_input() {
  for (char ignored = 0;;) {
    const auto count = ::read(kStandardInput, &ignored, 1);
    if (count == 0 || (count < 0 && errno != EINTR)) return;
  }
}

void lower_this_threads_priority() {
#ifdef __linux__  // Elsewhere niceness belongs to the whole process.
  std::ignore = ::nice(5);
#endif
}

#ifdef _WIN32

const char* const kHomeVariable = "USERPROFILE";
const char* const kUserVariable = "USERNAME";
const bool kMustAskToReusePort = false;

void flush_directory(const fs::path& /*directory*/) {}
std::error_code give_to_directorys_owner(const fs::path& /*file*/) { return {}; }
void prepare_to_serve() {}
std::optional<std::string> network_address() { return std::nullopt; }

#else

const char* const kHomeVariable = "HOME";
const char* const kUserVariable = "USER";
const bool kMustAskToReusePort = true;

void flush_directory(const fs::path& directory) {
  const int opened = ::open((directory / ".").c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) return;
  flush_file(opened);
  ::close(opened);
}

std::error_code give_to_directorys_owner(const fs::path& file) {
  struct stat directory{};
  if (::geteuid() != 0 || (::stat((file.parent_path() / ".").c_str(), &directory) == 0 &&
                           ::lchown(file.c_str(), directory.st_uid, directory.st_gid) == 0))
    return {};
  return error_of_last_call();
}

void prepare_to_serve() {
  // Whoever reads the log may have gone, and the cities must still be saved.
  std::signal(SIGPIPE, SIG_IGN);
  // A limit on the size of files is then like any full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit files{};
  if (::getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
#ifdef __APPLE__  // Its hard limit is infinite, and it refuses that as the soft one.
  files.rlim_cur = std::min<rlim_t>(files.rlim_cur, OPEN_MAX);
#endif
  ::setrlimit(RLIMIT_NOFILE, &files);
  // Once there are threads, Linux stalls for milliseconds whenever the table of descriptors
  // doubles.
  constexpr rlim_t kRoomToMake = 32'768;
  const auto highest = static_cast<int>(std::min(files.rlim_cur, kRoomToMake) - 1);
  if (const int spare = ::fcntl(STDERR_FILENO, F_DUPFD, highest); spare >= 0) ::close(spare);
}

std::optional<std::string> network_address() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> interfaces(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    return ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr,
                       text.data(), text.size());
  }
  return std::nullopt;
}

#endif

}  // namespace borough::os
