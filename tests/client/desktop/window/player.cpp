#include "tests/client/desktop/window/player.hpp"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <stdexcept>
#include <utility>

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include "tests/support/paths.hpp"

namespace borough::desktop {

bool eventually(const std::function<bool()>& is_so) { return QTest::qWaitFor(is_so, 60'000); }

Player::Player(const std::string& name, LaunchOptions options) : options_(std::move(options)) {
  if (options_.server_program.isEmpty())
    options_.server_program = to_qt(test::program_path("borough-server").string());
  qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
  qputenv("XDG_DATA_HOME", path("data").toUtf8());
  EXPECT_TRUE(client::load_identity(client::config_dir()));
  EXPECT_TRUE(client::save_name(client::config_dir(), name));
  restart();
}

void Player::restart() {
  window_.reset();
  preferences_.reset();
  preferences_ = std::make_unique<Preferences>();
  preferences_->set(setting::kVolume, 0);
  preferences_->set(setting::kShowFirstSteps, false);  // Its words would pass for others.
  window_ = std::make_unique<MainWindow>(*preferences_, options_);
  window_->resize(1280, 720);
  window_->show_start();
  window_->show();
  window_->activateWindow();
}

void Player::paste_link(const std::string& link) {
  fill_in("Link", to_qt(link));
  click("Join");
}

bool Player::enter(const std::string& link) {
  paste_link(link);
  return reaches_city();
}

bool Player::reaches_city() {
  return eventually([this] { return window_->city_screen() && camera_is_fitted(); });
}

bool Player::camera_is_fitted() { return screen().camera().viewport().width() == window_->width(); }

QString Player::text() {
  QStringList lines;
  for (const QLabel* label : window_->findChildren<QLabel*>())
    if (label->isVisible() && !label->text().isEmpty()) lines << label->text();
  return lines.join('\n');
}

testing::AssertionResult Player::sees(const QString& words) {
  if (eventually([&] { return text().contains(words); })) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the window says:\n" << text().toStdString();
}

void Player::click(const QString& button) {
  if (button.isEmpty()) throw std::runtime_error("no button is named");
  // One that has just come is squeezed flat until the layouts have had their turn.
  constexpr int kLeastHeight = 12;
  eventually([&] { return await<QAbstractButton>(button).height() >= kLeastHeight; });
  QTest::mouseClick(&await<QAbstractButton>(button), Qt::LeftButton);
}

void Player::choose(const QString& menu_item) {
  QMenu* menu = nullptr;
  for (QMenu* known : window_->findChildren<QMenu*>())
    if (known->isVisible()) menu = known;
  if (!menu) throw std::runtime_error("no menu is open");
  for (QAction* item : menu->actions()) {
    if (!item->text().startsWith(menu_item)) continue;
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(item).center());
    return;
  }
  throw std::runtime_error("the menu lacks " + menu_item.toStdString());
}

void Player::fill_in(const QString& field, const QString& text) {
  auto& line = await<QLineEdit>(field);
  line.selectAll();
  line.insert(text);
}

void Player::choose_file(const QString& path) {
  auto* dialog = window_->findChild<QFileDialog*>();
  if (!dialog) throw std::runtime_error("no file dialog is open");
  auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
  name->setText(path);
  QTest::keyClick(name, Qt::Key_Return);
}

void Player::drop_file(const QString& path) {
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(path)});
  QDragEnterEvent enter({10, 10}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &enter);
  QDropEvent drop({10, 10}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(window_.get(), &drop);
}

void Player::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(window_->focusWidget(), key, modifiers);
}

QPoint Player::point_of(TilePos tile) {
  return screen().camera().outline(tile).boundingRect().center().toPoint();
}

void Player::send_mouse(QEvent::Type type, TilePos tile, Qt::MouseButton changed,
                        Qt::MouseButtons held) {
  const QPoint at = point_of(tile);
  QMouseEvent event(type, at, screen().map().mapToGlobal(at), changed, held, {});
  QApplication::sendEvent(&screen().map(), &event);
}

void Player::hover(TilePos tile) {
  send_mouse(QEvent::MouseMove, tile, Qt::NoButton, Qt::NoButton);
}

void Player::begin_drag(TilePos from, TilePos to) {
  send_mouse(QEvent::MouseButtonPress, from, Qt::LeftButton, Qt::LeftButton);
  send_mouse(QEvent::MouseMove, to, Qt::NoButton, Qt::LeftButton);
}

void Player::end_drag(TilePos at) {
  send_mouse(QEvent::MouseButtonRelease, at, Qt::LeftButton, Qt::NoButton);
}

void Player::drag(TilePos from, TilePos to) {
  begin_drag(from, to);
  end_drag(to);
}

}  // namespace borough::desktop
