#include "client/desktop/ui/text.hpp"

#include <QLocale>
#include <QObject>
#include <utility>

namespace borough::desktop {

QString to_qt(std::string_view utf8) { return QString::fromUtf8(QByteArrayView(utf8)); }

QStringList to_qt(const std::vector<std::string>& lines) {
  QStringList list;
  for (const std::string& line : lines) list << to_qt(line);
  return list;
}

QString as_sentence(std::string_view clause) {
  QString text = to_qt(clause).trimmed();
  if (text.isEmpty()) return text;
  text[0] = text[0].toUpper();
  if (!QStringView(u".!?").contains(text.back())) text += '.';
  return text;
}

QString plain_tooltip(const QString& text) {
  return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString plain_caption(QString text) { return text.replace('&', "&&"); }

QString plain_title(QString text) { return text.replace("[*]", "[*][*]"); }

QString count_text(std::int64_t count) {
  // Grouped as money is, so that the two never disagree on one screen.
  return QLocale(QLocale::English).toString(static_cast<qlonglong>(count));
}

QString money_text(Money amount) { return to_qt(format_money(amount)); }

QString price_text(Money price) { return price == 0 ? QObject::tr("Free") : money_text(price); }

QString month_text(std::int64_t month) {
  const int month_of_year = static_cast<int>(month % 12) + 1;
  // "Mar 2" would read as a day.
  return (month / 12 < 100 ? QObject::tr("%1, year %2") : QObject::tr("%1 %2", "month and year"))
      .arg(QLocale().standaloneMonthName(month_of_year, QLocale::ShortFormat))
      .arg(month / 12);
}

QString figure_text(const FigureSpec& figure, std::int64_t value) {
  switch (figure.unit) {
    case Unit::Dollars: return money_text(value);
    case Unit::Percent: return QObject::tr("%1%").arg(value);
    case Unit::Month: return month_text(value);
    case Unit::Switch: return value != 0 ? QObject::tr("On") : QObject::tr("Off");
    case Unit::Choice:
      if (value >= 0 && value < std::ssize(figure.choices)) return to_qt(figure.choices[value]);
      break;
    case Unit::Count: break;
  }
  return count_text(value);
}

}  // namespace borough::desktop
