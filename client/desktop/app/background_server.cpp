#include "client/desktop/app/background_server.hpp"

#include <QDir>
#include <QProcess>
#include <QTimer>
#include <chrono>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr std::chrono::milliseconds kPauseBetweenTries{200};
constexpr int kTriesToReach = 100;

QDir cities_folder() { return {default_data_dir()}; }
QString log_path() { return cities_folder().filePath("server.log"); }

}  // namespace

void BackgroundServer::start(const Address& listen, const Then& then) {
  QProcess server;
  server.setProgram(program_);
  server.setArguments(
      {"serve", "--data", cities_folder().absolutePath(), "--listen", to_qt(to_string(listen))});
  server.setWorkingDirectory(cities_folder().absolutePath());
  server.setStandardInputFile(QProcess::nullDevice());
  server.setStandardOutputFile(QProcess::nullDevice());
  server.setStandardErrorFile(log_path());
  await_answer(server.startDetached() ? kTriesToReach : 0, then);
}

void BackgroundServer::await_answer(int tries_left, const Then& then) {
  run("status", [this, tries_left, then](const QString& failure) {
    if (failure.isEmpty())
      then({});
    else if (tries_left == 0)
      then(tr("%1 Its log is %2.").arg(failure, log_path()));
    else
      QTimer::singleShot(kPauseBetweenTries, this,
                         [this, tries_left, then] { await_answer(tries_left - 1, then); });
  });
}

void BackgroundServer::stop(const Then& then) { run("stop", then); }

void BackgroundServer::if_hosting(const std::function<void()>& then) {
  if (read_admin_link(default_data_dir()).value_or(Link{}).pin.empty()) return;
  run("status", [then](const QString& failure) {
    if (failure.isEmpty()) then();
  });
}

void BackgroundServer::run(const QString& command, const Then& then) {
  auto* process = new QProcess(this);
  const auto conclude = [process, then] {
    process->deleteLater();
    if (process->error() != QProcess::UnknownError) {
      then(tr("Cannot run %1: %2.").arg(process->program(), process->errorString()));
    } else if (process->exitCode() != 0) {
      const QString line = QString::fromUtf8(process->readAllStandardError()).trimmed();
      then(as_sentence(line.section(": ", 1).toStdString()));
    } else {
      then({});
    }
  };
  connect(
      process, &QProcess::stateChanged, this,
      [conclude](QProcess::ProcessState state) {
        if (state == QProcess::NotRunning) conclude();
      },
      Qt::QueuedConnection);
  process->start(program_, {command, "--data", cities_folder().absolutePath()});
}

}  // namespace borough::desktop
