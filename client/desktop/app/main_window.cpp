#include "client/desktop/app/main_window.hpp"

#include <QDropEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMimeData>
#include <QUrl>
#include <algorithm>
#include <utility>

#include "client/desktop/app/lobby_screen.hpp"
#include "client/desktop/app/start_screen.hpp"
#include "client/desktop/game/city_screen.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/ui/window_place.hpp"
#include "client/session/identity.hpp"
#include "core/formats/city_link.hpp"

namespace borough::desktop {
namespace {

// A file's path or a link. Empty for anything else.
QString dropped_target(const QMimeData& dropped) {
  if (const QList<QUrl> urls = dropped.urls(); !urls.isEmpty() && urls.front().isLocalFile())
    return urls.front().toLocalFile();
  const std::string text = dropped.text().toStdString();
  return parse_link(text) || holds_city_link(text) ? dropped.text() : QString();
}

}  // namespace

// A screen's signals are queued, so that it is never destroyed in the middle of its own work.
MainWindow::MainWindow(Preferences& preferences, LaunchOptions options)
    : preferences_(preferences), launcher_(std::move(options)) {
  setWindowIcon(application_icon());
  setAcceptDrops(true);
  setLayout(make_column({}));
  setMinimumSize(940, 540);
  connect(&launcher_, &Launcher::hanging_up, this, [this] { delete screen_; });
  connect(&launcher_, &Launcher::working, this, &MainWindow::show_progress);
  connect(&launcher_, &Launcher::failed, this, &MainWindow::show_failure);
  connect(&launcher_, &Launcher::reached_lobby, this, &MainWindow::show_lobby);
  connect(&launcher_, &Launcher::reached_city, this, &MainWindow::show_city);
  connect(&launcher_, &Launcher::admitted_by, this, &MainWindow::remember_server);
}

MainWindow::~MainWindow() { delete screen_; }

CityScreen* MainWindow::city_screen() const { return qobject_cast<CityScreen*>(screen_); }

void MainWindow::set_screen(QWidget* screen, const QString& title) {
  delete screen_;
  screen_ = screen;
  setWindowTitle(plain_title(title));
  layout()->addWidget(screen);
  screen->show();
  screen->setFocus();
}

void MainWindow::show_start() {
  about_the_original_.clear();
  launcher_.hang_up();
  auto* start = new StartScreen(preferences_, typed_link_);
  connect(start, &StartScreen::play_here_wanted, &launcher_, &Launcher::play_here,
          Qt::QueuedConnection);
  connect(start, &StartScreen::lessons_wanted, &launcher_, &Launcher::play_lessons,
          Qt::QueuedConnection);
  connect(start, &StartScreen::hosting_wanted, this, [this] { host_for_friends({}); });
  connect(start, &StartScreen::file_chosen, &launcher_, &Launcher::open_file, Qt::QueuedConnection);
  connect(
      start, &StartScreen::link_chosen, this,
      [this](const QString& link) {
        typed_link_ = link;  // To be mended, if it fails.
        launcher_.open_link(link);
      },
      Qt::QueuedConnection);
  connect(start, &StartScreen::server_chosen, &launcher_, &Launcher::open_link,
          Qt::QueuedConnection);
  connect(
      start, &StartScreen::stopping_wanted, this,
      [this] { launcher_.stop_hosting([this] { show_start(); }); }, Qt::QueuedConnection);
  if (!launcher_.is_hosting())
    launcher_.background_server().if_hosting(
        while_alive(start, [start] { start->show_hosting(); }));
  set_screen(start, {});
  if (const QString file = launcher_.take_unkept_file(); !file.isEmpty())
    show_message(start, tr("The city was not kept"), tr("All of it is in the file %1.").arg(file));
}

void MainWindow::open(const QString& target) {
  const auto identity = client::load_identity(client::config_dir());
  const bool is_named = QFileInfo(client::config_dir() / "name").exists();
  if (keep_clear_ || is_named || !identity || !parse_link(target.toStdString())) {
    launcher_.open(target);
    return;
  }
  typed_link_ = target;
  show_start();
  auto* sheet = new Sheet(screen_, tr("What is your name?"), 420);
  auto* name = new QLineEdit(to_qt(identity->name));
  name->setAccessibleName(tr("Your name"));
  name->setMaxLength(32);
  name->selectAll();
  sheet->body()->addWidget(
      make_paragraph(tr("Other players see it. You can change it in Settings."), "muted"));
  sheet->body()->addWidget(name);
  sheet->add_main_button(tr("Join"), [this, sheet, name, target] {
    const std::string chosen = name->text().simplified().toStdString();
    if (chosen.empty()) {
      sheet->show_error(tr("Type a name."));
    } else if (const auto saved = client::save_name(client::config_dir(), chosen); !saved) {
      sheet->show_error(as_sentence(saved.error()));
    } else {
      QMetaObject::invokeMethod(
          this, [this, target] { launcher_.open(target); }, Qt::QueuedConnection);
    }
  });
  sheet->present(name);
}

void MainWindow::show_progress(const QString& text) {
  QPushButton* cancel = make_button(tr("Cancel"), {});
  connect(cancel, &QPushButton::clicked, this, &MainWindow::show_start, Qt::QueuedConnection);
  QVBoxLayout* column = make_column(
      {nullptr, make_picture(application_icon(), 64), make_label(text, "heading"), cancel, nullptr},
      16);
  for (int i = 0; i < column->count(); ++i) column->itemAt(i)->setAlignment(Qt::AlignHCenter);
  set_screen(framed(column, "page", 0), {});
}

void MainWindow::show_failure(const LaunchFailure& failure) {
  about_the_original_.clear();
  if (!city_screen() && !qobject_cast<LobbyScreen*>(screen_)) show_start();
  auto* sheet = new Sheet(screen_, tr("%1 failed").arg(failure.step), 500);
  sheet->body()->addWidget(make_paragraph(failure.cause, "error"));
  if (!failure.advice.isEmpty()) sheet->body()->addWidget(make_paragraph(failure.advice));
  sheet->add_main_button(tr("OK"), [sheet] { sheet->close(); });
  sheet->present();
}

void MainWindow::remember_server(const Link& server) {
  constexpr qsizetype kMostRecent = 4;
  typed_link_.clear();
  QStringList recent = preferences_.get(setting::kRecentServers);
  const auto same = std::ranges::find_if(recent, [&](const QString& text) {
    const auto known = parse_link(text.toStdString());
    return known && known->address == server.address;
  });
  if (same != recent.end()) recent.erase(same);
  recent.prepend(to_qt(to_string(server)));
  preferences_.set(setting::kRecentServers, recent.mid(0, kMostRecent));
}

void MainWindow::show_lobby() {
  Connection& connection = *launcher_.connection();
  QString title = tr("Cities on %1").arg(to_qt(to_string(connection.session().link().address)));
  if (launcher_.is_local())
    title = launcher_.is_hosting() ? tr("Hosting: choose a city to share")
                                   : tr("Cities on this computer");
  auto* lobby = new LobbyScreen(connection, preferences_, title);
  connect(lobby, &LobbyScreen::join_wanted, &launcher_, &Launcher::join);
  connect(lobby, &LobbyScreen::leave_wanted, this, &MainWindow::show_start, Qt::QueuedConnection);
  set_screen(lobby, {});
}

void MainWindow::show_city(const QStringList& repairs) {
  Connection& connection = *launcher_.connection();
  client::Session& session = connection.session();
  auto* city = new CityScreen(connection, preferences_, launcher_.is_temporary());
  connect(
      city, &CityScreen::leave_wanted, this,
      [this] { once_work_is_safe([this] { leave_city(); }); }, Qt::QueuedConnection);
  connect(
      city, &CityScreen::travel_wanted, this,
      [this](const std::string& id) {
        show_progress(tr("Going next door…"));
        launcher_.join(id, false);
      },
      Qt::QueuedConnection);
  connect(city, &CityScreen::lessons_wanted, &launcher_, &Launcher::play_lessons,
          Qt::QueuedConnection);
  connect(city, &CityScreen::founding_wanted, this, &MainWindow::found_another,
          Qt::QueuedConnection);
  connect(city, &CityScreen::conversion_wanted, this, &MainWindow::convert_city);
  connect(city, &CityScreen::keep_wanted, &launcher_, &Launcher::keep_here);
  connect(&connection, &Connection::city_left, city, [this](const client::Error& why) {
    show_lobby();
    show_message(screen_,
                 why.code == client::ErrorCode::Forbidden ? tr("You are out of the city")
                                                          : tr("The city has closed"),
                 as_sentence(why.message));
  });
  // A server may come back from a restart with newer rules.
  connect(&connection, &Connection::city_changed, city,
          [this, city, &session](const client::Changes& changes) {
            if (changes.everything && session.city()->rules != city->rules()) show_city({});
          });
  set_screen(city, to_qt(session.entry().name));

  follow_standing(*city);
  if (launcher_.is_local())
    city->offer_hosting([this, id = session.entry().id] { host_for_friends(id); });

  if (!keep_clear_) greet(*city, repairs);
}

void MainWindow::greet(CityScreen& city, const QStringList& repairs) {
  const client::Session& session = launcher_.connection()->session();
  const bool needs_help =
      session.entry().role >= client::Role::Builder && !has_lessons(city.rules());
  const bool is_grown = session.city()->figure("population") > 0;
  if (std::exchange(invite_next_, false) && launcher_.is_local()) {
    city.invite();
  } else if (!about_the_original_.isEmpty()) {
    city.introduce_rules(std::exchange(about_the_original_, {}));
  } else if (!repairs.isEmpty()) {
    show_message(&city, tr("The file needed repairs"), "• " + repairs.join("\n• "));
  } else if (needs_help && launcher_.is_temporary() && session.city()->figure("speed") == 0) {
    city.offer_to_resume();
  } else if (needs_help && is_grown && launcher_.is_local() &&
             !preferences_.get(setting::kHasPlayed)) {
    city.welcome();
    return;  // Looking at the demo is not yet playing.
  } else if (needs_help && !preferences_.get(setting::kGuideOffered)) {
    preferences_.set(setting::kGuideOffered, true);
    city.offer_guide();
  }
  preferences_.set(setting::kHasPlayed, true);
}

void MainWindow::found_another() {
  leave_city();
  if (auto* lobby = qobject_cast<LobbyScreen*>(screen_)) lobby->offer_new_city();
}

void MainWindow::convert_city(const RulesDescription& rules) {
  about_the_original_ = launcher_.is_temporary()
                            ? tr("It and the original are both kept on this computer.")
                            : tr("The original is as you left it.");
  launcher_.convert_to(rules);
}

// A screen is built for one role.
void MainWindow::follow_standing(CityScreen& city) {
  Connection& connection = *launcher_.connection();
  connect(&connection, &Connection::rejoined, &city,
          [this, before = connection.session().entry()](const client::CityEntry& now) {
            if (now.role == before.role && now.muted == before.muted) return;
            const QPointF middle = city_screen()->camera().centre();
            show_city({});
            city_screen()->look_at(middle);
          });
}

void MainWindow::host_for_friends(const std::string& city) {
  invite_next_ = true;
  QMetaObject::invokeMethod(
      this, [this, city] { launcher_.host_for_friends(city); }, Qt::QueuedConnection);
}

void MainWindow::offer_to_keep_hosting() {
  auto* sheet = new Sheet(screen_, tr("Keep hosting for your friends?"), 480);
  sheet->body()->addWidget(
      make_paragraph(tr("They can play on after this window has closed, until you stop it on "
                        "Borough's start screen or turn the computer off. Either way your cities "
                        "are saved, and their links work again when you next host.")));
  sheet->add_cancel_button();
  sheet->add_main_button(tr("Stop and quit"), [this] { quit(); }, "");
  connect(
      sheet->add_main_button(tr("Keep hosting"), {}), &QPushButton::clicked, this,
      [this] {
        if (launcher_.is_hosting()) launcher_.keep_hosting([this] { quit(); });
      },
      Qt::QueuedConnection);
  sheet->present();
}

void MainWindow::leave_city() {
  if (!city_screen()) return;
  client::Session& session = launcher_.connection()->session();
  if (launcher_.is_temporary() || session.state() != client::ConnectionState::Connected) {
    show_start();
    return;
  }
  delete screen_;
  session.leave();
  show_lobby();
}

void MainWindow::once_work_is_safe(const Callback& go_ahead) {
  CityScreen* city = city_screen();
  if (!city || !city->has_unsaved_work()) {
    go_ahead();
    return;
  }
  auto* sheet = new Sheet(city, tr("Keep what you built?"), 560);
  const Callback later = [this, go_ahead] {
    QMetaObject::invokeMethod(this, go_ahead, Qt::QueuedConnection);
  };
  sheet->body()->addWidget(make_paragraph(
      tr("This city was opened from a file or a link, and what you did here is not saved yet.")));
  sheet->add_cancel_button();
  sheet->add_main_button(tr("Discard"), later, "");
  sheet->add_main_button(tr("Export as .borough…"), [=] {
    sheet->close();
    city->export_as("borough", later);
  });
  sheet->present();
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (preferences_.keys().id_for(*event) != "full_screen")
    event->setAccepted(press_on_enter(*event));
  else if (!event->isAutoRepeat())
    toggle_full_screen(*this);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const bool unsaved = city_screen() != nullptr && city_screen()->has_unsaved_work();
  if (may_close_ || (!unsaved && !launcher_.is_hosting())) return;
  event->ignore();
  once_work_is_safe([this] {
    if (launcher_.is_hosting())
      offer_to_keep_hosting();
    else
      quit();
  });
}

void MainWindow::quit() {
  may_close_ = true;
  close();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!dropped_target(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  QMetaObject::invokeMethod(
      this, [this, target = dropped_target(*event->mimeData())] { take_dropped(target); },
      Qt::QueuedConnection);
}

void MainWindow::take_dropped(const QString& target) {
  auto* lobby = qobject_cast<LobbyScreen*>(screen_);
  if (lobby && QFileInfo::exists(target) && launcher_.connection()->session().server().may_create) {
    lobby->offer_new_city(target);
  } else {
    once_work_is_safe([this, target] { launcher_.open(target); });
  }
}

}  // namespace borough::desktop
