#include "client/desktop/ui/sheet.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

namespace borough::desktop {

Sheet::Sheet(QWidget* screen, const QString& title, int width)
    : QWidget(screen), focus_before_(screen->window()->focusWidget()), card_width_(width) {
  setAttribute(Qt::WA_DeleteOnClose);
  setAttribute(Qt::WA_NoMousePropagation);
  setFocusPolicy(Qt::ClickFocus);
  setAccessibleName(title);
  screen->installEventFilter(this);

  QVBoxLayout* column = make_column({}, 14);
  column->addLayout(make_row({new ElidedLabel(title, "title"), nullptr,
                              make_icon_button(Icon::Close, tr("Close"), [this] { close(); })}));
  column->addLayout(body_, 1);
  column->addWidget(error_);
  column->addLayout(buttons_);
  fill(card_, column, 22);
  card_->installEventFilter(this);
  error_->hide();
}

QPushButton* Sheet::add_main_button(const QString& text, Callback on_click, const char* look) {
  main_button_ = make_button(text, std::move(on_click), look);
  main_button_->setMinimumWidth(90);
  buttons_->addWidget(main_button_);
  return main_button_;
}

void Sheet::add_cancel_button() {
  buttons_->addWidget(make_button(tr("Cancel"), [this] { close(); }));
}

void Sheet::set_busy(bool busy) {
  if (main_button_->hasFocus()) setFocus();
  main_button_->setEnabled(!busy);
}

void Sheet::show_error(const QString& text) { show_text(error_, text); }

void Sheet::present(QWidget* first) {
  show();
  fit();
  raise();
  (first ? first : this)->setFocus();
}

void Sheet::fit() {
  setGeometry(parentWidget()->rect());
  const int wide = std::min(card_width_, width() - 2 * theme::kGap);
  const int wanted = card_->layout()->hasHeightForWidth() ? card_->heightForWidth(wide)
                                                          : card_->sizeHint().height();
  QRect place(0, 0, wide, std::min(wanted, height() - 2 * theme::kGap));
  place.moveCenter(rect().center());
  card_->setGeometry(place);
}

bool Sheet::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == (watched == card_ ? QEvent::LayoutRequest : QEvent::Resize)) fit();
  return false;
}

// Tab goes round within the sheet.
bool Sheet::focusNextPrevChild(bool next) {
  const auto is_stop = [this](const QWidget* widget) {
    return isAncestorOf(widget) && widget->isVisible() && widget->isEnabled() &&
           widget->focusProxy() == nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0;
  };
  QWidget* const from = focusWidget() ? focusWidget() : this;
  QWidget* to = from;
  do {
    to = next ? to->nextInFocusChain() : to->previousInFocusChain();
  } while (to != from && !is_stop(to));
  to->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  return true;
}

void Sheet::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) close();
  press_on_enter(*event, main_button_);
}

void Sheet::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).fillRect(rect(), theme::with_alpha(theme::kWindow, 170));
}

void Sheet::closeEvent(QCloseEvent* /*event*/) {
  if (focus_before_) focus_before_->setFocus();
}

void show_message(QWidget* screen, const QString& title, const QString& text) {
  auto* sheet = new Sheet(screen, title, 460);
  sheet->body()->addWidget(make_paragraph(text));
  sheet->add_main_button(Sheet::tr("OK"), [sheet] { sheet->close(); });
  sheet->present();
}

void confirm(QWidget* screen, const QString& title, const QString& text, const QString& verb,
             const Callback& on_confirm) {
  auto* sheet = new Sheet(screen, title, 440);
  sheet->body()->addWidget(make_paragraph(text));
  sheet->add_cancel_button();
  const auto go_ahead = [sheet, on_confirm] {
    sheet->close();
    on_confirm();
  };
  sheet->add_main_button(verb, go_ahead, "danger");
  sheet->present();
}

}  // namespace borough::desktop
