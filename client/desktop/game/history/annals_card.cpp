#include "client/desktop/game/history/annals_card.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "client/desktop/game/company_layer.hpp"
#include "client/desktop/game/history/timeline_strip.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr int kDeedsPerPage = 40;
constexpr int kAnnalRowHeight = 48;

QPushButton* annal_row(const QIcon& picture, const QString& title, const QString& detail,
                       Callback on_click) {
  QPushButton* row = make_button(QString(), std::move(on_click), "row");
  set_name(row, title);
  QHBoxLayout* content = make_row({make_picture(picture, 18)}, 10);
  content->addLayout(
      make_column({new ElidedLabel(title, "strong"), new ElidedLabel(detail, "caption")}, 0), 1);
  fill(row, content, 6);
  row->setFixedHeight(kAnnalRowHeight);
  return row;
}

QWidget* scrolling_list(QVBoxLayout* rows, QWidget* below) {
  QVBoxLayout* column = make_column({nullptr});
  column->insertLayout(0, rows);
  if (below) column->insertWidget(1, below);
  return make_scrolling(column);
}

Icon icon_of_deed(const client::Deed& deed) {
  if (deed.kind == client::DeedKind::Redo) return Icon::Redo;
  if (deed.kind != client::DeedKind::Command) return Icon::Undo;
  const auto* build = deed.command ? std::get_if<BuildCommand>(&*deed.command) : nullptr;
  if (build == nullptr) return Icon::Settings;
  return build->tool == "bulldoze" ? Icon::Delete : Icon::Plus;
}

}  // namespace

AnnalsCard::AnnalsCard(client::Session& session, RevertPage* revert, QWidget* parent)
    : Card(parent),
      session_(session),
      revert_(revert),
      older_(make_button(tr("Show older"), [this] { fetch_older(next_); })) {
  setAccessibleName(tr("Annals"));
  add_tab(tr("Moments"), scrolling_list(marks_, nullptr));
  add_tab(tr("Log"), scrolling_list(deeds_, older_));
  if (revert_) add_tab(tr("Revert"), revert_);
  tab_buttons_.front()->setChecked(true);
  QVBoxLayout* column = make_column({pages_}, 10);
  column->insertLayout(0, tabs_);
  fill(this, column, 10);
  setFixedWidth(370);
  older_->hide();
}

void AnnalsCard::add_tab(const QString& name, QWidget* page) {
  QPushButton* tab = make_button(name, [this, page] {
    pages_->setCurrentWidget(page);
    if (pages_->currentIndex() == 1) fetch_older(0);
    emit resize_wanted();
  });
  tab->setCheckable(true);
  tab->setAutoExclusive(true);
  tabs_->addWidget(tab);
  tab_buttons_.push_back(tab);
  pages_->addWidget(page);
}

void AnnalsCard::browse() {
  if (pages_->currentWidget() == revert_) tab_buttons_.front()->click();
}

// A short list of moments leaves the city in sight.
int AnnalsCard::wanted_height() const {
  constexpr int kTallest = 480;
  constexpr int kAroundRows = 76;
  if (pages_->currentIndex() != 0) return kTallest;
  return std::min(
      kTallest, kAroundRows + std::max(marks_->count(), 2) * (kAnnalRowHeight + marks_->spacing()));
}

void AnnalsCard::show_marks(const std::vector<client::Mark>& marks) {
  clear_layout(marks_);
  if (marks.empty())
    marks_->addWidget(make_paragraph(
        tr("Checkpoints, disasters and milestones will be listed here. Drag along the timeline to "
           "look back."),
        "note"));
  for (const client::Mark& mark : std::views::reverse(marks)) {
    QPushButton* row =
        annal_row(icon(icon_of(mark.kind), colour_of(mark.kind)), to_qt(describe(mark)),
                  tr("%1 · %2").arg(month_text(mark.month), to_qt(client::time_since(mark.at))),
                  [this, moment = mark.moment] { emit moment_chosen(moment); });
    if (revert_ != nullptr && mark.kind == client::MarkKind::Checkpoint)
      row->layout()->addWidget(make_icon_button(Icon::Close, tr("Remove %1").arg(to_qt(mark.text)),
                                                [this, mark] { emit removal_wanted(mark); }));
    marks_->addWidget(row);
  }
  emit resize_wanted();
}

void AnnalsCard::fetch_older(std::uint64_t before) {
  older_->hide();
  session_.log({}, {.before = before, .count = kDeedsPerPage},
               while_alive(this, [this, before](const Answer<client::Log>& log) {
                 if (before == 0) clear_layout(deeds_);
                 if (!log || (before == 0 && log->deeds.empty()))
                   deeds_->addWidget(make_paragraph(
                       log ? tr("Nobody has done anything yet.") : as_sentence(log.error().message),
                       "note"));
                 if (!log) return;
                 for (const client::Deed& deed : log->deeds | std::views::take(kDeedsPerPage))
                   add_deed(deed);
                 next_ = log->next;
                 older_->setVisible(next_ != 0);
               }));
}

void AnnalsCard::add_deed(const client::Deed& deed) {
  QStringList details{to_qt(client::time_since(deed.at))};
  if (deed.cost > 0) details << money_text(deed.cost);
  if (deed.cost < 0) details << tr("%1 refunded").arg(money_text(-deed.cost));
  if (deed.rolled_back) details << tr("rolled back");
  deeds_->addWidget(annal_row(
      icon(icon_of_deed(deed), deed.rolled_back ? theme::kMuted : colour_of(deed.player)),
      to_qt(deed.name + " " + describe(deed)), details.join(" · "), [this, deed] {
        emit moment_chosen(deed.moment);
        if (const auto* build = deed.command ? std::get_if<BuildCommand>(&*deed.command) : nullptr)
          emit place_chosen({(build->from.x + build->to.x) / 2, (build->from.y + build->to.y) / 2});
      }));
}

}  // namespace borough::desktop
