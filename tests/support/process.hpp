#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace borough::test {

// Long enough for a sanitized build on a loaded machine.
inline constexpr std::chrono::seconds kPatience{60};

// Tries again and again until it holds, or else returns false.
bool eventually(const std::function<bool()>& condition);

class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// One of our programs. It is killed if it still runs when this is destroyed.
class Process {
 public:
  using Environment = std::map<std::string, std::string>;

  // Its home is a directory of its own, and of our variables it has only those given.
  Process(const std::string& program, std::vector<std::string> arguments,
          const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return pid_; }
  void signal(int number) const;
  void close_input();
  bool running();
  // The exit status, or 128 plus the signal. Throws if it does not end.
  int wait();

  // All so far.
  std::string output() const;
  std::string errors() const;

 private:
  TempDir files_;
  pid_t pid_ = 0;
  int input_ = -1;
  std::optional<int> status_;
};

}  // namespace borough::test
