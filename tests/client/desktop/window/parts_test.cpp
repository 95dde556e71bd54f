#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTextDocument>
#include <QTimer>
#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "client/desktop/game/minimap.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sounds.hpp"
#include "tests/client/desktop/window/fixture.hpp"

namespace borough::desktop {
namespace {

int peak_of(const std::vector<std::int16_t>& samples) {
  return std::abs(std::ranges::max(samples, {}, [](int sample) { return std::abs(sample); }));
}

TEST(Sounds, AreShortAndQuietAndStartAndEndWithoutAClick) {
  using enum Sound;
  for (const Sound sound : {Lay, Build, Bulldoze, Refuse, Warning, Milestone, Alarm}) {
    const std::vector<std::int16_t> samples = synthesise(sound, 100);
    EXPECT_LT(samples.size(), 2U * kSampleRate);
    EXPECT_GT(peak_of(samples), 3000);
    EXPECT_LT(peak_of(samples), 16384);
    EXPECT_EQ(samples.front(), 0);
    EXPECT_EQ(samples.back(), 0);
    EXPECT_LT(peak_of(synthesise(sound, 50)), peak_of(samples) / 2);
  }
}

TEST(FigureText, ShowsAChoiceThatTheRulesLackAsItsNumber) {
  const FigureSpec level{.unit = Unit::Choice, .choices = {"Easy"}};
  EXPECT_EQ(figure_text(level, 0), "Easy");
  EXPECT_EQ(figure_text(level, 1), "1");
  EXPECT_EQ(figure_text(level, -1), "-1");
}

TEST(Tooltips, ShowMarkupAsItWasTyped) {
  const TestApplication application;
  EXPECT_TRUE(rc::check([] {
    const auto pieces = rc::gen::elementOf(
        std::vector<std::string>{"<b>", "</p>", "&amp;", "<img src='x'>", "\"", "a", "서", "<!--"});
    const QString typed = to_qt(*rc::gen::container<std::vector<std::string>>(pieces)).join("");
    QTextDocument shown;
    shown.setHtml(plain_tooltip(typed));
    RC_ASSERT(shown.toPlainText().toStdString() == typed.toStdString());
  }));
}

TEST(SaveDialog, AsksBeforeReplacingAFileNamedWithoutItsSuffixAndSurvivesItsScreenMeanwhile) {
  const TestApplication application;
  const QTemporaryDir folder;
  ASSERT_TRUE(save_bytes(folder.filePath("Riverton.borough"), "earlier"));
  qputenv("XDG_CONFIG_HOME", folder.path().toUtf8());
  Preferences preferences;
  QWidget window;
  auto screen = std::make_unique<QWidget>(&window);
  ask_where_to_save(screen.get(), preferences, "Export", "Leeds", "borough", [](const QString&) {});
  auto& dialog = *window.findChild<QFileDialog*>();
  auto& name = *dialog.findChild<QLineEdit*>("fileNameEdit");
  name.setText(folder.filePath("Riverton"));

  QTimer answer;
  QObject::connect(&answer, &QTimer::timeout, [&] {
    auto* question = window.findChild<QMessageBox*>();
    if (question == nullptr) return;
    screen.reset();
    question->done(QMessageBox::No);
  });
  answer.start();
  QTest::keyClick(&name, Qt::Key_Return);

  EXPECT_EQ(screen, nullptr);
  EXPECT_TRUE(dialog.isHidden());
}

RC_GTEST_PROP(MinimapDiamond, HasTheShapeOfTheCamerasPicture, ()) {
  const Size map{*rc::gen::inRange(32, 513), *rc::gen::inRange(32, 513)};
  const int rotation = *rc::gen::inRange(0, 4);
  const QPointF ground(*rc::gen::inRange(0, map.width), *rc::gen::inRange(0, map.height));
  view::Camera camera;
  camera.set_map_size(map);
  camera.set_viewport({4000, 2000}, 1);
  camera.set_zoom(camera.fitting_zoom());
  camera.rotate(rotation);

  const QPointF on_minimap =
      diamond_in({0, 0, 4000, 2000}, QSizeF(map.width, map.height), rotation).map(ground);

  RC_ASSERT((on_minimap - camera.to_screen(ground)).manhattanLength() < 2);
}

}  // namespace
}  // namespace borough::desktop
