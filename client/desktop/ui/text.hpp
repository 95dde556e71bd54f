#pragma once

#include <QStringList>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/city/description.hpp"

namespace borough::desktop {

QString to_qt(std::string_view utf8);
QStringList to_qt(const std::vector<std::string>& lines);

// With a capital first and a stop last: errors arrive as clauses.
QString as_sentence(std::string_view clause);

// Qt reads markup in tooltips, "&" as a shortcut on buttons, and "[*]" in a window's title as the
// place for a mark. These keep text as it is.
QString plain_tooltip(const QString& text);
QString plain_caption(QString text);
QString plain_title(QString text);

QString count_text(std::int64_t count);
QString money_text(Money amount);
// "Free" for nothing.
QString price_text(Money price);
QString month_text(std::int64_t month);
QString figure_text(const FigureSpec& figure, std::int64_t value);

}  // namespace borough::desktop
