#include "client/desktop/app/launcher.hpp"

#include <QDateTime>
#include <QDir>
#include <QUrl>
#include <algorithm>
#include <utility>

#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/text.hpp"
#include "core/formats/city_link.hpp"

namespace borough::desktop {

Launcher::Launcher(LaunchOptions options)
    : options_(std::move(options)), attempt_(std::make_unique<QObject>()) {}

void Launcher::hang_up() {
  emit hanging_up();
  attempt_ = std::make_unique<QObject>();
  connection_.reset();
  private_server_.reset();
  scratch_.reset();
  if (!own_link_) own_server_.reset();
  local_ = false;
  joining_ = false;
}

// Later, so that a listener may hang up without destroying what is calling.
void Launcher::fail(const LaunchFailure& failure) {
  QMetaObject::invokeMethod(this,
                            while_alive(attempt_.get(), [this, failure] { emit failed(failure); }),
                            Qt::QueuedConnection);
}

void Launcher::open(const QString& target) {
  if (QFileInfo::exists(target)) {
    open_file(target);
  } else if (target.startsWith("file:")) {
    open_file(QUrl(target).toLocalFile());
  } else if (target.contains(':')) {
    open_link(target);
  } else {
    fail({tr("Opening the file"), tr("There is no file %1, and it is not a link.").arg(target)});
  }
}

void Launcher::open_link(const QString& text) {
  if (holds_city_link(text.toStdString())) {
    if (const auto held = look_into(text.toStdString()))
      open_privately({.file = text.toStdString()}, held->name, tr("Opening the link"));
    else
      fail({tr("Reading the link"), as_sentence(held.error()),
            tr("Copy the whole link again, or ask for it as a file.")});
    return;
  }
  hang_up();
  const auto link = parse_link(text.toStdString());
  if (!link) {
    fail({tr("Reading the link"), as_sentence(link.error()),
          tr("Copy the whole link again. It begins with borough://")});
    return;
  }
  emit working(tr("Connecting to %1…").arg(to_qt(to_string(link->address))));
  dial(*link, [this, link = *link] {
    const bool needs_key = connection_->session().server().administrator;
    emit admitted_by({.address = link.address, .key = needs_key ? link.key : "", .pin = link.pin});
    if (link.city.empty()) {
      enter_lobby();
    } else {
      join(link.city, false);
    }
  });
}

void Launcher::open_file(const QString& path) {
  const QString step = tr("Opening the file");
  auto bytes = load_city_file(path);
  if (!bytes) {
    fail({step, bytes.error()});
    return;
  }
  // Before hanging up, so that a wrong file does not end the game in hand.
  const auto held = look_into(*bytes);
  if (!held) {
    fail({step, as_sentence(path.toStdString() + ": " + held.error())});
    return;
  }
  const QString name = held->name.isEmpty() ? city_name_of(path) : held->name;
  open_privately({.name = name.toStdString(), .file = std::move(*bytes)},
                 QFileInfo(path).fileName(), step);
}

void Launcher::open_privately(const client::NewCity& city, const QString& title,
                              const QString& step) {
  hang_up();
  if (!scratch_.emplace(QDir::tempPath() + "/borough").isValid()) {
    fail({step, tr("Cannot make a temporary folder: %1.").arg(scratch_->errorString())});
    return;
  }
  emit working(tr("Opening %1…").arg(title));
  private_server_ = std::make_unique<LocalServer>(QDir(scratch_->path()).filesystemPath(),
                                                  options_.server_program, false);
  connect(private_server_.get(), &LocalServer::ready, attempt_.get(),
          [this, city, step](const Link& link) {
            dial(link, [this, city, step] { found(city, step); });
          });
  connect(private_server_.get(), &LocalServer::failed, attempt_.get(),
          [this](const QString& cause) { fail({tr("Starting a server"), cause}); });
}

void Launcher::use_local_server(const Next& next, bool for_friends) {
  hang_up();
  local_ = true;
  emit working(tr("Starting…"));
  if (own_link_ && own_server_->is_running() && (hosting_ || !for_friends)) {
    dial(*own_link_, next);
    return;
  }
  own_link_.reset();
  own_server_.reset();
  hosting_ = for_friends;
  own_server_ = std::make_unique<LocalServer>(
      default_data_dir(), options_.server_program, true,
      for_friends ? options_.hosting_address : Address{"127.0.0.1", 0});
  connect(own_server_.get(), &LocalServer::ready, attempt_.get(), [this, next](const Link& link) {
    own_link_ = link;
    dial(link, next);
  });
  // It does not start while another has the same folder, and then that one will do.
  connect(own_server_.get(), &LocalServer::failed, attempt_.get(),
          [this, next](const QString& cause) {
            const LaunchFailure failure{tr("Starting a server"), cause};
            if (const auto link = read_admin_link(default_data_dir())) {
              dial(*link, next, failure);
            } else {
              fail(failure);
            }
          });
}

void Launcher::play_here() {
  use_local_server([this] { enter_lobby(); });
}

void Launcher::host_for_friends(const std::string& city) {
  use_local_server(
      [this, city] {
        if (city.empty())
          enter_lobby();
        else
          join(city, false);
      },
      true);
}

// The friends' clients come back by themselves, as after any restart.
void Launcher::keep_hosting(const Next& then) {
  const Address address{options_.hosting_address.host, own_link_->address.port};
  own_link_.reset();
  hang_up();
  emit working(tr("Handing over to a server in the background…"));
  background_server_.start(address, unless_it_fails(tr("Hosting in the background"), then));
}

void Launcher::stop_hosting(const Next& then) {
  hang_up();
  emit working(tr("Saving the cities…"));
  background_server_.stop(unless_it_fails(tr("Stopping the server"), then));
}

BackgroundServer::Then Launcher::unless_it_fails(const QString& step, const Next& next) {
  return while_alive(attempt_.get(), [this, step, next](const QString& failure) {
    if (failure.isEmpty())
      next();
    else
      fail({step, failure});
  });
}

void Launcher::play_demo() {
  use_local_server([this] {
    const auto& all_rules = connection_->session().server().rules;
    const auto start =
        all_rules.empty() ? std::nullopt : index_by_name(all_rules.front().starts, "demo");
    if (!start) {
      enter_lobby();
      return;
    }
    join_or_found({.name = all_rules.front().starts[*start].label,
                   .start = "demo",
                   .settings = {{"disasters", 0}}},
                  tr("Founding the demo city"));
  });
}

void Launcher::play_lessons() {
  use_local_server([this] {
    const auto& all_rules = connection_->session().server().rules;
    if (const auto rules = std::ranges::find_if(all_rules, has_lessons); rules != all_rules.end())
      join_or_found({.name = tr("My first town").toStdString(), .rules = rules->name},
                    tr("Founding the town"));
    else
      enter_lobby();
  });
}

// Later, so that `use` may hang up.
void Launcher::with_whole_city(const QString& step,
                               const std::function<void(const std::string&)>& use) {
  connection_->session().export_as(
      {}, "borough", [this, step, use](const Answer<std::string>& file) {
        if (file)
          QMetaObject::invokeMethod(
              this, while_alive(attempt_.get(), [use, bytes = *file] { use(bytes); }),
              Qt::QueuedConnection);
        else
          fail({step, as_sentence(file.error().message)});
      });
}

// A temporary city ends with its server, before the next one is known to start.
bool Launcher::set_aside(const std::string& file, const QString& step) {
  const QString path =
      QDir(client::config_dir())
          .filePath(QString("unkept-%1.borough").arg(QDateTime::currentMSecsSinceEpoch()));
  const auto saved = save_bytes(path, file);
  if (saved)
    unkept_file_ = path;
  else
    fail({step, saved.error()});
  return saved.has_value();
}

void Launcher::keep_here() {
  const QString step = tr("Keeping a copy");
  with_whole_city(step, [this, step](const std::string& file) {
    if (set_aside(file, step))
      use_local_server([this, step, file] { found({.file = file}, step); });
  });
}

void Launcher::convert_to(const RulesDescription& rules) {
  const QString step = tr("Making the %1 copy").arg(to_qt(rules.label));
  const client::Session& session = connection_->session();
  const QString mark = QString(" (%1)").arg(to_qt(rules.label));
  const QString name =
      to_qt(session.entry().name).left(session.server().limits.name_characters - mark.size()) +
      mark;
  const bool stays = !is_temporary() && session.server().may_create;
  with_whole_city(step, [=, this](const std::string& file) {
    const Next found_copy = [=, this] {
      found({.name = name.toStdString(), .rules = rules.name, .file = file}, step);
    };
    const Next found_both = [=, this] {
      connection_->session().create({.file = file}, [=, this](const auto& original) {
        if (original)
          found_copy();
        else
          fail({step, as_sentence(original.error().message)});
      });
    };
    if (stays) {
      emit working(step + "…");
      found_copy();
    } else if (!is_temporary()) {
      use_local_server(found_copy);
    } else if (set_aside(file, step)) {
      use_local_server(found_both);
    }
  });
}

void Launcher::join_or_found(const client::NewCity& city, const QString& step) {
  const auto choose = [this, city, step](const Answer<client::LobbyPage>& page) {
    if (!page) {
      fail({step, as_sentence(page.error().message)});
      return;
    }
    // The search also finds copies and forks, whose names only contain this one.
    const auto same = std::ranges::find(page->cities, city.name, &client::CityEntry::name);
    if (same == page->cities.end())
      found(city, step);
    else
      join(same->id, false);
  };
  connection_->session().list({.search = city.name}, choose);
}

void Launcher::dial(const Link& link, const Next& next,
                    const std::optional<LaunchFailure>& instead) {
  const auto identity = client::load_identity(client::config_dir());
  if (!identity) {
    fail({tr("Loading your identity"), as_sentence(identity.error())});
    return;
  }
  connection_ = std::make_unique<Connection>(link, *identity);
  const auto settled = [this, next, instead](client::ConnectionState state) {
    if (state == client::ConnectionState::Connecting) return;
    connection_->disconnect(attempt_.get());
    const client::ConnectionFailure& why = connection_->session().failure();
    if (state == client::ConnectionState::Connected) {
      next();
    } else {
      fail(instead.value_or(
          LaunchFailure{name_of(why.step), as_sentence(why.message), as_sentence(why.advice)}));
    }
  };
  connect(connection_.get(), &Connection::state_changed, attempt_.get(), settled);
}

void Launcher::enter_lobby() {
  if (!options_.prefer_city) {
    emit reached_lobby();
    return;
  }
  connection_->session().list({}, [this](const Answer<client::LobbyPage>& page) {
    if (page && !page->cities.empty()) {
      join(std::ranges::max_element(page->cities, {}, &client::CityEntry::population)->id, false);
    } else {
      emit reached_lobby();
    }
  });
}

void Launcher::found(const client::NewCity& city, const QString& step) {
  connection_->session().create(city, [this, step](const Answer<client::CreatedCity>& created) {
    if (created) {
      if (!unkept_file_.isEmpty()) QFile::remove(take_unkept_file());
      join(created->city.id, false, to_qt(created->repairs));
    } else {
      fail({step, as_sentence(created.error().message)});
    }
  });
}

void Launcher::join(const std::string& city, bool spectate, const QStringList& repairs) {
  if (std::exchange(joining_, true)) return;  // A double click joins once.
  connection_->session().join(
      city, {.spectate = spectate || options_.spectate, .view = {.movers = true, .company = true}},
      [this, repairs](const Answer<client::CityEntry>& joined) {
        joining_ = false;
        if (joined) {
          emit reached_city(repairs);
        } else {
          fail({tr("Joining the city"), as_sentence(joined.error().message)});
        }
      });
}

QString Launcher::name_of(client::ConnectStep step) {
  switch (step) {
    case client::ConnectStep::Resolve: return tr("Finding the server's address");
    case client::ConnectStep::Connect: return tr("Reaching the server");
    case client::ConnectStep::Secure: return tr("Securing the connection");
    case client::ConnectStep::Upgrade: return tr("Greeting the server");
    case client::ConnectStep::Admit: return tr("Getting in");
    case client::ConnectStep::Stream: return tr("Staying connected");
  }
  std::unreachable();
}

}  // namespace borough::desktop
