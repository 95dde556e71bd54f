#include "tests/support/postgres.hpp"

#include <csignal>
#include <stdexcept>
#include <utility>

#include <pwd.h>
#include <unistd.h>

#include "proto/link/files.hpp"

namespace borough::test {
namespace {

// PostgreSQL refuses to run as root.
const passwd* stand_in() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread asks about users.
  return ::geteuid() == 0 ? ::getpwnam("nobody") : nullptr;
}

std::filesystem::path postgres_programs() {
  return environment_variable("BOROUGH_POSTGRES_BIN").value_or("/usr/lib/postgresql/15/bin");
}

}  // namespace

Postgres::Postgres() {
  const std::string home = directory_.path().string();
  std::filesystem::permissions(home, std::filesystem::perms::owner_all);
  if (const passwd* user = stand_in();
      user != nullptr && ::chown(home.c_str(), user->pw_uid, user->pw_gid) != 0)
    throw std::runtime_error("cannot give a directory to the user nobody");
  finish("initdb", {"--pgdata", home + "/data", "--username=postgres", "--auth=trust",
                    "--encoding=UTF8", "--no-locale", "--no-sync"});
  write_whole_file(home + "/rules", "local all postgres trust\nlocal all all scram-sha-256\n",
                   Readers::Usual)
      .value();
  start();
  finish("psql", {"--host", home, "--username=postgres", "--set=ON_ERROR_STOP=1", "--command",
                  std::string("CREATE USER borough PASSWORD '") + kPassword + "'", "--command",
                  "CREATE DATABASE borough OWNER borough"});
}

// NOLINTNEXTLINE(bugprone-exception-escape): a PostgreSQL that will not end should end the test.
Postgres::~Postgres() { crash(); }

std::string Postgres::url() const {
  std::string url = "postgres://borough:n0t%2Fin%40any%25log@";
  for (const char letter : directory_.path().string())
    url += letter == '/' ? "%2F" : std::string(1, letter);
  return url + "/borough";
}

void Postgres::stop() { end_by(SIGINT); }

void Postgres::crash() { end_by(SIGQUIT); }

void Postgres::start() {
  const std::string home = directory_.path().string();
  run(server_, "postgres",
      {"-D", home + "/data", "-k", home, "--listen_addresses=", "--hba_file=" + home + "/rules"});
  Process& server = server_.value();
  if (!eventually(
          [&] { return server.errors().contains("ready to accept") || !server.running(); }) ||
      !server.running())
    throw std::runtime_error("PostgreSQL did not start: " + server.errors());
}

void Postgres::run(std::optional<Process>& process, const std::string& program,
                   std::vector<std::string> arguments) const {
  const std::string path = (postgres_programs() / program).string();
  const passwd* user = stand_in();
  if (user == nullptr) {
    process.emplace(path, std::move(arguments));
    return;
  }
  arguments.insert(arguments.begin(),
                   {"--reuid", std::to_string(user->pw_uid), "--regid",
                    std::to_string(user->pw_gid), "--clear-groups", "--pdeathsig=QUIT", path});
  process.emplace("/usr/bin/setpriv", std::move(arguments),
                  Process::Environment{{"HOME", directory_.path().string()}});
}

void Postgres::finish(const std::string& program, std::vector<std::string> arguments) const {
  std::optional<Process> process;
  run(process, program, std::move(arguments));
  if (process && process->wait() != 0) throw std::runtime_error(program + ": " + process->errors());
}

void Postgres::end_by(int signal) {
  if (!server_) return;
  server_->signal(signal);
  server_->wait();
}

}  // namespace borough::test
