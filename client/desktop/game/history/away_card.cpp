#include "client/desktop/game/history/away_card.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "client/desktop/game/company_layer.hpp"
#include "client/desktop/game/history/timeline_strip.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr int kLinesOfEachKind = 3;

QWidget* change_box(const QString& label, const QString& now, const QString& change, bool rose) {
  return framed(make_column({make_label(label, "caption"), make_label(now, "heading"),
                             make_label(change, rose ? "good" : "bad")},
                            1),
                "well", 9);
}

QString signed_text(std::int64_t change, QString (*write)(std::int64_t)) {
  if (change == 0) return QObject::tr("no change");
  return (change > 0 ? "+" : "−") + write(std::abs(change));
}

QWidget* line_with(Icon picture, const QColor& colour, const QString& text) {
  QHBoxLayout* row = make_row({make_picture(icon(picture, colour), 18), make_paragraph(text)}, 10);
  row->setStretch(1, 1);
  return grouped(row);
}

QString tally_text(const client::Tally& tally) {
  QStringList works;
  if (tally.tiles_built > 0) works << QObject::tr("built on %1").arg(tiles_text(tally.tiles_built));
  if (tally.tiles_cleared > 0)
    works << QObject::tr("cleared %1").arg(tiles_text(tally.tiles_cleared));
  if (tally.tiles_reverted > 0)
    works << QObject::tr("reverted the changes to %1").arg(tiles_text(tally.tiles_reverted));
  if (works.isEmpty())
    return QObject::tr("%1 ran the city, and built nothing.").arg(to_qt(tally.name));
  return (tally.spent < 0 ? QObject::tr("%1 %2, with %3 refunded.") : QObject::tr("%1 %2, for %3."))
      .arg(to_qt(tally.name), works.join(QObject::tr(" and ")), money_text(std::abs(tally.spent)));
}

}  // namespace

AwayCard::AwayCard(client::Session& session, QWidget* parent) : Card(parent) {
  setAccessibleName(tr("While you were away"));
  setFixedWidth(460);
  hide();
  if (session.entry().role < client::Role::Builder) return;
  session.absence({}, while_alive(this, [this, &session](const Answer<client::Absence>& absence) {
                    if (absence && absence->left && session.city() != nullptr)
                      show_absence(*absence, *session.city(),
                                   session.entry().role == client::Role::Owner);
                  }));
}

void AwayCard::show_absence(const client::Absence& absence, const client::Replica& city,
                            bool is_owner) {
  constexpr int kMonthsWorthTelling = 12;
  const client::Stop& left = *absence.left;
  if (absence.others.empty() && absence.marks.empty() &&
      city.figure("month") < left.month + kMonthsWorthTelling)
    return;

  const auto box = [&](const QString& label, const char* figure, std::int64_t then,
                       QString (*write)(std::int64_t)) {
    constexpr std::int64_t kLargest = std::int64_t{1} << 60;  // A server may send any figure.
    const std::int64_t now = std::clamp(city.figure(figure), -kLargest, kLargest);
    return change_box(label, write(now), signed_text(now - then, write), now >= then);
  };
  QVBoxLayout* column = make_column({}, 10);
  column->addLayout(make_row({make_label(tr("While you were away"), "title"), nullptr,
                              make_icon_button(Icon::Close, tr("Dismiss"), [this] { hide(); })}));
  column->addWidget(make_paragraph(
      tr("You left %1, in %2.").arg(to_qt(client::time_since(left.at)), month_text(left.month)),
      "muted"));
  column->addLayout(make_row({box(tr("Population"), "population", left.population, count_text),
                              box(tr("Funds"), "funds", absence.funds, money_text)}));
  for (const client::Tally& tally : absence.others | std::views::take(kLinesOfEachKind))
    column->addWidget(line_with(Icon::People, colour_of(tally.player), tally_text(tally)));
  for (const client::Mark& mark :
       std::views::reverse(absence.marks) | std::views::take(kLinesOfEachKind))
    column->addWidget(line_with(icon_of(mark.kind), colour_of(mark.kind),
                                tr("%1: %2").arg(month_text(mark.month), to_qt(describe(mark)))));

  QHBoxLayout* buttons = make_row({make_button(Icon::History, tr("Look back"), [this, left] {
    hide();
    emit history_wanted(left.moment);
  })});
  if (is_owner && absence.builders_left)
    buttons->addWidget(
        make_button(Icon::Undo, tr("Go back to when the last builder left"),
                    [this, mark = *absence.builders_left] { emit rollback_wanted(mark); }));
  column->addLayout(buttons);
  fill(this, column, 14);
  show();
}

}  // namespace borough::desktop
