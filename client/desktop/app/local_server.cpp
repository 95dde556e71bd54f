#include "client/desktop/app/local_server.hpp"

#include <QDir>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

LocalServer::LocalServer(std::filesystem::path data_dir, const QString& program, bool with_demo,
                         const Address& listen)
    : data_dir_(std::move(data_dir)), with_demo_(with_demo), listen_(listen) {
  connect(&process_, &QProcess::readyReadStandardOutput, this, &LocalServer::announce);
  connect(&process_, &QProcess::readyReadStandardError, this, [this] {
    const QString log = QString::fromUtf8(process_.readAllStandardError()).trimmed();
    if (!log.isEmpty()) last_log_line_ = log.section('\n', -1);
  });
  connect(&process_, &QProcess::finished, this, [this](int /*code*/, QProcess::ExitStatus status) {
    if (!address_) {
      emit failed(tr("The server stopped as it started: %1").arg(last_log_line_));
    } else if (status == QProcess::CrashExit && restarts_left_-- > 0) {
      start(*address_);  // Where its players are trying to reconnect.
    }
  });
  // Queued, because it can come before anyone has had the chance to listen.
  connect(
      &process_, &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          emit failed(tr("Cannot run %1: %2.").arg(process_.program(), process_.errorString()));
      },
      Qt::QueuedConnection);

  process_.setProgram(program);
  start(listen);
}

void LocalServer::start(const Address& address) {
  QStringList arguments{"serve", "--until-stdin-closes"};
  arguments << "--data" << QDir(data_dir_).path() << "--listen" << to_qt(to_string(address));
  if (with_demo_) arguments << "--demo";
  process_.setArguments(arguments);
  process_.start();
}

LocalServer::~LocalServer() {
  constexpr int kPatienceMilliseconds = 15'000;
  process_.disconnect(this);
  process_.closeWriteChannel();
  process_.waitForFinished(kPatienceMilliseconds);
}

// The server prints one line once it accepts connections.
void LocalServer::announce() {
  if (address_ || !process_.canReadLine()) return;
  if (const auto link = read_admin_link(data_dir_)) {
    address_ = Address{listen_.host, link->address.port};
    emit ready(*link);
  } else {
    emit failed(as_sentence(link.error()));
  }
}

}  // namespace borough::desktop
