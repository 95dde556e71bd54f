#pragma once

#include <QTemporaryDir>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "client/desktop/app/background_server.hpp"
#include "client/desktop/app/local_server.hpp"
#include "client/desktop/game/connection.hpp"

namespace borough::desktop {

struct LaunchOptions {
  QString server_program{};
  Address hosting_address{"0.0.0.0"};
  bool spectate = false;
  bool prefer_city = false;  // A link to a server leads to its largest city, not its lobby.
};

struct LaunchFailure {
  QString step{}, cause{}, advice{};
};

// The way from a link, a file or "play here" to a lobby or a city. It owns the connection, and
// any server that it had to start.
class Launcher : public QObject {
  Q_OBJECT

 public:
  explicit Launcher(LaunchOptions options);

  // A link, or else the path of a file.
  void open(const QString& target);
  void open_link(const QString& text);
  void open_file(const QString& path);
  void play_here();
  void play_demo();
  void play_lessons();
  // Moves from a temporary city to a copy of it among those on this computer.
  void keep_here();
  // Moves to a copy of the city under other rules: on the same server if it may be founded there,
  // and otherwise on this computer. A temporary city is first kept there too.
  void convert_to(const RulesDescription& rules);
  // Starts this computer's server again, for other computers too, and goes to a city or the lobby.
  void host_for_friends(const std::string& city = {});
  // Hands the hosting over to a server that outlives this program, at the same address.
  void keep_hosting(const std::function<void()>& then);
  void stop_hosting(const std::function<void()>& then);
  void join(const std::string& city, bool spectate, const QStringList& repairs = {});
  // Drops the connection. The server for "play here" runs on, as others may be in it.
  void hang_up();
  // Where a temporary city is, if keeping it was cut short. It is given once.
  QString take_unkept_file() { return std::exchange(unkept_file_, {}); }

  Connection* connection() { return connection_.get(); }
  LocalServer* own_server() { return own_server_.get(); }
  BackgroundServer& background_server() { return background_server_; }
  bool is_local() const { return local_; }
  bool is_hosting() const { return hosting_ && own_link_ && own_server_->is_running(); }
  bool is_temporary() const { return scratch_.has_value(); }

 signals:
  // Whatever uses the connection must let go of it now.
  void hanging_up();
  void working(const QString& on_what);
  void failed(const borough::desktop::LaunchFailure& failure);
  void reached_lobby();
  void reached_city(const QStringList& repairs);
  // The way back. A member is known without a key, but an administrator is not.
  void admitted_by(const borough::Link& server);

 private:
  using Next = std::function<void()>;

  void open_privately(const client::NewCity& city, const QString& title, const QString& step);
  void join_or_found(const client::NewCity& city, const QString& step);

  void with_whole_city(const QString& step, const std::function<void(const std::string&)>& use);
  bool set_aside(const std::string& file, const QString& step);

  void use_local_server(const Next& next, bool for_friends = false);
  void dial(const Link& link, const Next& next, const std::optional<LaunchFailure>& instead = {});
  void enter_lobby();
  void found(const client::NewCity& city, const QString& step);
  void fail(const LaunchFailure& failure);
  BackgroundServer::Then unless_it_fails(const QString& step, const Next& next);
  static QString name_of(client::ConnectStep step);

  LaunchOptions options_;
  BackgroundServer background_server_{options_.server_program};
  std::optional<QTemporaryDir> scratch_;
  std::unique_ptr<LocalServer> own_server_, private_server_;
  std::unique_ptr<Connection> connection_;
  std::unique_ptr<QObject> attempt_;  // What is connected to this ends with hanging up.
  std::optional<Link> own_link_;
  QString unkept_file_;
  bool local_ = false, joining_ = false, hosting_ = false;
};

}  // namespace borough::desktop
