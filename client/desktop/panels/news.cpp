#include "client/desktop/panels/news.hpp"

#include <QAccessible>
#include <algorithm>
#include <chrono>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr int kLongestToastLine = 440;

QIcon icon_of(NoticeKind kind) {
  switch (kind) {
    case NoticeKind::Advice: return icon(Icon::Advice, theme::kInfo);
    case NoticeKind::Warning: return icon(Icon::Warning, theme::kAccent);
    case NoticeKind::Milestone: return icon(Icon::Flag, theme::kGood);
    case NoticeKind::Disaster: return icon(Icon::Disaster, theme::kBad);
  }
  std::unreachable();
}

}  // namespace

NewsPanel::NewsPanel() {
  QVBoxLayout* column = make_column({make_label(tr("ADVISOR"), "caption"), advice_});
  column->addSpacing(6);
  column->addWidget(make_label(tr("LATEST"), "caption"));
  column->addWidget(no_news_);
  column->addLayout(items_);
  column->addStretch();
  setLayout(column);
  clear();
}

void NewsPanel::clear() {
  advice_->setText(tr("Nothing to advise just now."));
  no_news_->show();
  clear_layout(items_);
}

void NewsPanel::add(const Notice& notice) {
  constexpr int kMaxItems = 40;
  no_news_->hide();
  const QString text = as_sentence(notice.text);
  if (is_advice(notice)) advice_->setText(tr("%1 (%2)").arg(text, month_text(notice.month)));
  // A repeat takes the place of the newest item, or of the same advice however old.
  const int comparable = is_advice(notice) ? items_->count() : std::min(items_->count(), 1);
  for (int i = comparable - 1; i >= 0; --i)
    if (const QWidget* item = items_->itemAt(i)->widget(); item->accessibleName() == text)
      delete item;

  QHBoxLayout* row = make_row({make_picture(icon_of(notice.kind), 20)}, 10);
  row->addLayout(
      make_column({make_paragraph(text), make_label(month_text(notice.month), "caption")}, 1), 1);
  if (notice.where) {
    row->addWidget(make_icon_button(Icon::Place, tr("Go there"),
                                    [this, place = *notice.where] { emit place_chosen(place); }));
  }
  QFrame* item = grouped(row);
  item->setAccessibleName(text);
  items_->insertWidget(0, item);
  if (items_->count() > kMaxItems) delete items_->itemAt(kMaxItems)->widget();
}

Toast::Toast(QWidget* parent)
    : Card(parent),
      go_(make_icon_button(Icon::Place, tr("Go there"), [this] { emit place_chosen(place_); })) {
  QHBoxLayout* row = make_row({picture_, text_, go_}, 10);
  row->setStretch(1, 1);
  row->setContentsMargins(14, 6, 10, 6);
  setLayout(row);
  setMinimumHeight(44);
  setAccessibleName(tr("Message"));
  lifetime_.setSingleShot(true);
  lifetime_.setInterval(std::chrono::seconds(7));
  connect(&lifetime_, &QTimer::timeout, this, &Toast::hide);
  hide();
}

bool Toast::announce(const Notice& notice) {
  if (!isHidden() && notice.kind < gravity_) return false;
  gravity_ = notice.kind;
  present(icon_of(notice.kind), as_sentence(notice.text), notice.where);
  return true;
}

void Toast::tell(Icon picture, const QColor& colour, const QString& text) {
  gravity_ = NoticeKind::Milestone;
  present(icon(picture, colour), text, std::nullopt);
}

void Toast::present(const QIcon& picture, const QString& text, std::optional<TilePos> where) {
  picture_->setPixmap(picture.pixmap(20));
  text_->setText(text);
  text_->ensurePolished();
  go_->setVisible(where.has_value());
  place_ = where.value_or(TilePos{});
  // A long text is shared evenly between its lines, which leaves no word alone on the last.
  const int length = text_->fontMetrics().horizontalAdvance(text);
  const int lines = length / kLongestToastLine + 1;
  setFixedWidth(length / lines + (lines > 1 ? 40 : 0) + (where ? 108 : 64));
  lifetime_.start();
  show();
  emit changed();
  QAccessibleEvent alert(text_, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

void Toast::mousePressEvent(QMouseEvent* /*event*/) {
  if (go_->isVisible()) emit place_chosen(place_);
  hide();
}

}  // namespace borough::desktop
