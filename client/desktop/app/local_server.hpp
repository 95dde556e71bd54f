#pragma once

#include <QProcess>
#include <filesystem>
#include <optional>

#include "proto/link/link.hpp"

namespace borough::desktop {

// A borough-server on this computer, which stops when this is destroyed or the client dies.
// After a crash it is started again.
class LocalServer : public QObject {
  Q_OBJECT

 public:
  LocalServer(std::filesystem::path data_dir, const QString& program, bool with_demo,
              const Address& listen = {"127.0.0.1", 0});
  ~LocalServer() override;

  bool is_running() const { return process_.state() == QProcess::Running; }

 signals:
  void ready(const borough::Link& link);
  void failed(const QString& cause);

 private:
  void start(const Address& address);
  void announce();

  std::filesystem::path data_dir_;
  bool with_demo_;
  QProcess process_{this};
  QString last_log_line_;
  Address listen_;
  std::optional<Address> address_;  // Once it has listened.
  int restarts_left_ = 3;
};

}  // namespace borough::desktop
