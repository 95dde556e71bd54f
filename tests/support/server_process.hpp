#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/link/link.hpp"
#include "tests/support/process.hpp"

namespace borough::test {

// A real borough-server on a free port of loopback, with data of its own.
class ServerProcess {
 public:
  // It accepts connections when this returns. The options are added to "serve".
  explicit ServerProcess(std::vector<std::string> options = {}, std::string host = "127.0.0.1");
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  // Fails the test unless the server stops cleanly, which shows what sanitizers found.
  ~ServerProcess();

  // The administrator's.
  const Link& link() const { return link_; }
  const std::filesystem::path& data_dir() const { return data_.path(); }
  Process& process() { return *process_; }

  void kill();
  // By SIGTERM. Returns the exit status.
  int stop();
  // Again, with the same data and port.
  void start();

 private:
  TempDir data_;
  std::vector<std::string> options_;
  Address listen_;
  Link link_;
  std::optional<Process> process_;
  bool expected_to_run_ = false;
};

}  // namespace borough::test
