#pragma once

#include <QProcess>
#include <filesystem>

#include "proto/link/link.hpp"

namespace borough::desktop {

// A borough-server on this computer, which stops when this is destroyed or the client dies.
class LocalServer : public QObject {
  Q_OBJECT

 public:
  LocalServer(std::filesystem::path data_dir, const QString& program, bool with_demo);
  ~LocalServer() override;

  bool is_running() const { return process_.state() == QProcess::Running; }

 signals:
  void ready(const borough::Link& link);
  void failed(const QString& cause);

 private:
  void announce();

  std::filesystem::path data_dir_;
  QProcess process_;
  QString last_log_line_;
  bool ready_ = false;
};

}  // namespace borough::desktop
