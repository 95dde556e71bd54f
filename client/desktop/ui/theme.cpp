#include "client/desktop/ui/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <initializer_list>
#include <utility>

namespace borough::desktop {

QFont theme::font(int pixel_size, QFont::Weight weight) {
  QFont font = QApplication::font();
  font.setPixelSize(pixel_size);
  font.setWeight(weight);
  return font;
}

QColor theme::with_alpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

void apply_theme() {
  using namespace theme;
  QApplication::setStyle("Fusion");

  QFont text = theme::font(13);
  text.setFamilies({"Inter", text.family()});
  QApplication::setFont(text);

  QPalette palette(kRaised, kSurface);
  palette.setColor(QPalette::Base, kWindow);
  palette.setColor(QPalette::Highlight, kAccent);
  palette.setColor(QPalette::HighlightedText, kWindow);
  palette.setColor(QPalette::PlaceholderText, kMuted);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, kText);
    palette.setColor(QPalette::Disabled, role, kMuted);
  }
  QApplication::setPalette(palette);

  QFile file(":/theme.qss");
  if (!file.open(QFile::ReadOnly)) qFatal("the style sheet is not linked in");
  QString sheet = QString::fromUtf8(file.readAll());
  const std::initializer_list<std::pair<const char*, QColor>> colours{
      {"@window", kWindow}, {"@surface", kSurface}, {"@raised", kRaised},
      {"@line", kLine},     {"@text", kText},       {"@muted", kMuted},
      {"@accent", kAccent}, {"@good", kGood},       {"@bad", kBad}};
  for (const auto& [name, colour] : colours) sheet.replace(name, colour.name());
  qApp->setStyleSheet(sheet);
}

}  // namespace borough::desktop
