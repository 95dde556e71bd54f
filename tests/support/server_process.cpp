#include "tests/support/server_process.hpp"

#include <algorithm>
#include <csignal>
#include <stdexcept>

#include <gtest/gtest.h>

#include "proto/link/files.hpp"

namespace borough::test {

bool tests_use_postgres() { return environment_variable("BOROUGH_TEST_POSTGRES").has_value(); }

ServerProcess::ServerProcess(std::vector<std::string> options, std::string host)
    : options_(std::move(options)), listen_{std::move(host), 0} {
  if (tests_use_postgres() && std::ranges::count(options_, "--database") == 0)
    options_.insert(options_.end(), {"--database", postgres_.emplace().url()});
  start();
}

ServerProcess::~ServerProcess() {
  if (!expected_to_run_) return;
  process_->signal(SIGTERM);
  const bool ended = eventually([this] { return !process_->running(); });
  EXPECT_TRUE(ended && process_->wait() == 0) << process_->errors();
}

void ServerProcess::kill() {
  expected_to_run_ = false;
  process_->signal(SIGKILL);
  process_->wait();
}

int ServerProcess::stop() {
  expected_to_run_ = false;
  process_->signal(SIGTERM);
  return process_->wait();
}

void ServerProcess::start() {
  std::vector<std::string> arguments{"serve",    "--data",           data_dir().string(),
                                     "--listen", to_string(listen_), "--until-stdin-closes"};
  arguments.insert(arguments.end(), options_.begin(), options_.end());
  Process& process = process_.emplace("borough-server", arguments);
  if (!eventually([&] { return process.output().ends_with('\n') || !process.running(); }) ||
      !process.running())
    throw std::runtime_error("the server did not start: " + process.errors());
  expected_to_run_ = true;
  link_ = read_admin_link(data_dir()).value();
  listen_.port = link_.address.port;
}

}  // namespace borough::test
