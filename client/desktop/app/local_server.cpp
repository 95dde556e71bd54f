#include "client/desktop/app/local_server.hpp"

#include <QDir>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

LocalServer::LocalServer(std::filesystem::path data_dir, const QString& program, bool with_demo)
    : data_dir_(std::move(data_dir)) {
  connect(&process_, &QProcess::readyReadStandardOutput, this, &LocalServer::announce);
  connect(&process_, &QProcess::readyReadStandardError, this, [this] {
    const QString log = QString::fromUtf8(process_.readAllStandardError()).trimmed();
    if (!log.isEmpty()) last_log_line_ = log.section('\n', -1);
  });
  connect(&process_, &QProcess::finished, this, [this] {
    if (!ready_) emit failed(tr("The server stopped as it started: %1").arg(last_log_line_));
  });
  // Queued, because it can come before anyone has had the chance to listen.
  connect(
      &process_, &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          emit failed(tr("Cannot run %1: %2.").arg(process_.program(), process_.errorString()));
      },
      Qt::QueuedConnection);

  QStringList arguments{"serve",    "--data",      QDir(data_dir_).path(),
                        "--listen", "127.0.0.1:0", "--until-stdin-closes"};
  if (with_demo) arguments << "--demo";
  process_.start(program, arguments);
}

LocalServer::~LocalServer() {
  constexpr int kPatienceMilliseconds = 15'000;
  process_.disconnect(this);
  process_.closeWriteChannel();
  process_.waitForFinished(kPatienceMilliseconds);
}

// The server prints one line once it accepts connections.
void LocalServer::announce() {
  if (ready_ || !process_.canReadLine()) return;
  ready_ = true;
  if (const auto link = read_admin_link(data_dir_)) {
    emit ready(*link);
  } else {
    emit failed(as_sentence(link.error()));
  }
}

}  // namespace borough::desktop
