#include "tests/support/process.hpp"

#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "proto/link/files.hpp"
#include "proto/link/secrets.hpp"
#include "tests/support/paths.hpp"

namespace borough::test {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
  return pointers;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

TempDir::TempDir()
    : path_(std::filesystem::temp_directory_path() / ("borough-" + to_hex(random_bytes(8)))) {
  std::filesystem::create_directory(path_);
}

TempDir::~TempDir() {
  std::error_code left_behind;
  std::filesystem::remove_all(path_, left_behind);
}

Process::Process(const std::string& program, std::vector<std::string> arguments,
                 const Environment& environment) {
  arguments.insert(arguments.begin(), program_path(program).string());
  Environment all = environment;
  all.emplace("HOME", files_.path().string());
  for (const char* name : {"PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"})
    if (const auto value = environment_variable(name)) all.emplace(name, *value);
  std::vector<std::string> variables;
  for (const auto& [name, value] : all) variables.emplace_back(name).append("=").append(value);

  std::array<int, 2> input{};
  if (::pipe(input.data()) != 0) throw std::runtime_error("cannot make a pipe");
  for (const int end : input) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  input_ = input[1];

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (files_.path() / "output").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (files_.path() / "errors").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  const int error =
      posix_spawn(&pid_, arguments[0].c_str(), &actions, nullptr, null_terminated(arguments).data(),
                  null_terminated(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  ::close(input[0]);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments[0]);
}

Process::~Process() {
  close_input();
  if (status_) return;
  signal(SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (!status_) ::kill(pid_, number);
}

void Process::close_input() {
  if (input_ >= 0) ::close(std::exchange(input_, -1));
}

bool Process::running() {
  if (int status = 0; !status_ && ::waitpid(pid_, &status, WNOHANG) == pid_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return !status_;
}

int Process::wait() {
  if (!eventually([this] { return !running(); }))
    throw std::runtime_error("a program did not end: " + errors());
  return *status_;
}

std::string Process::output() const { return read_file(files_.path() / "output"); }
std::string Process::errors() const { return read_file(files_.path() / "errors"); }

}  // namespace borough::test
