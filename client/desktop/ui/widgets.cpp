#include "client/desktop/ui/widgets.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <utility>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr QSize kSwitchSize{36, 20};

void wire_button(QAbstractButton* button, Callback on_click) {
  button->setFocusPolicy(Qt::TabFocus);
  button->setCursor(Qt::PointingHandCursor);
  if (on_click) QObject::connect(button, &QAbstractButton::clicked, button, std::move(on_click));
}

template <typename Box>
Box* make_box(std::initializer_list<QWidget*> widgets, int spacing) {
  auto* box = new Box;
  box->setSpacing(spacing);
  box->setContentsMargins({});
  for (QWidget* widget : widgets) {
    if (widget) {
      box->addWidget(widget);
    } else {
      box->addStretch(1);
    }
  }
  return box;
}

}  // namespace

void set_look(QWidget* widget, const char* look) {
  if (widget->property("look").toString() == look) return;
  widget->setProperty("look", look);
  if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
}

void set_name(QWidget* widget, const QString& name) {
  widget->setAccessibleName(name);
  widget->setToolTip(plain_tooltip(name));
}

QLabel* make_label(const QString& text, const char* look) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  set_look(label, look);
  return label;
}

QLabel* make_paragraph(const QString& text, const char* look) {
  QLabel* label = make_label(text, look);
  label->setWordWrap(true);
  // Or else one long word would widen whatever holds it.
  label->setMinimumWidth(1);
  return label;
}

QLabel* make_picture(const QIcon& picture, int side) {
  QLabel* label = make_label();
  label->setPixmap(picture.pixmap(side));
  label->setFixedSize(side, side);
  return label;
}

QFrame* make_frame(const char* look) {
  auto* frame = new QFrame;
  set_look(frame, look);
  return frame;
}

QComboBox* make_choice(const QString& name, const QStringList& choices) {
  auto* box = new QComboBox;
  box->setAccessibleName(name);
  box->setItemDelegate(new QStyledItemDelegate(box));  // The default one ignores style sheets.
  box->setMaxVisibleItems(16);
  box->addItems(choices);
  return box;
}

QScrollArea* make_scrolling(QLayout* content) {
  auto* inside = new QWidget;
  inside->setLayout(content);
  auto* area = new QScrollArea;
  area->setWidgetResizable(true);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidget(inside);
  return area;
}

QPushButton* make_button(const QString& text, Callback on_click, const char* look) {
  auto* button = new QPushButton(plain_caption(text));
  button->setAccessibleName(text);
  set_look(button, look);
  wire_button(button, std::move(on_click));
  return button;
}

QPushButton* make_button(Icon picture, const QString& text, Callback on_click, const char* look) {
  QPushButton* button = make_button(text, std::move(on_click), look);
  button->setText(' ' + button->text());
  const bool on_accent = QLatin1String(look) == QLatin1String("primary");
  button->setIcon(icon(picture, on_accent ? theme::kWindow : theme::kText));
  button->setIconSize({16, 16});
  return button;
}

QToolButton* make_icon_button(Icon picture, const QString& name, Callback on_click) {
  auto* button = new QToolButton;
  button->setIcon(icon(picture));
  button->setIconSize({20, 20});
  set_name(button, name);
  wire_button(button, std::move(on_click));
  return button;
}

QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing) {
  return make_box<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout* make_column(std::initializer_list<QWidget*> widgets, int spacing) {
  return make_box<QVBoxLayout>(widgets, spacing);
}

QFrame* framed(QLayout* content, const char* look, int margin) {
  QFrame* frame = make_frame(look);
  fill(frame, content, margin);
  return frame;
}

QFrame* grouped(QLayout* content) { return framed(content, "", 0); }

void fill(QWidget* widget, QLayout* content, int margin) {
  content->setContentsMargins(margin, margin, margin, margin);
  widget->setLayout(content);
}

void clear_layout(QLayout* layout) {
  while (QLayoutItem* item = layout->takeAt(0)) {
    delete item->widget();
    delete item;
  }
}

bool press_on_enter(const QKeyEvent& press, QAbstractButton* otherwise) {
  if (press.key() != Qt::Key_Return && press.key() != Qt::Key_Enter) return false;
  auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
  if (!button) button = otherwise;
  if (button) button->click();
  return button != nullptr;
}

void show_text(QLabel* label, const QString& text) {
  label->setText(text);
  label->setVisible(!text.isEmpty());
}

ElidedLabel::ElidedLabel(const QString& text, const char* look) {
  setTextFormat(Qt::PlainText);
  setText(text);
  set_look(this, look);
}

QSize ElidedLabel::minimumSizeHint() const { return {24, QLabel::minimumSizeHint().height()}; }

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                          fontMetrics().elidedText(text(), Qt::ElideRight, width() + 1));
}

Switch::Switch(const QString& label) {
  setAccessibleName(label);
  setCheckable(true);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  wire_button(this, {});
}

QSize Switch::sizeHint() const {
  return {fontMetrics().horizontalAdvance(accessibleName()) + kSwitchSize.width() + 12, 28};
}

void Switch::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.drawText(rect(), Qt::AlignVCenter, accessibleName());

  const QRectF track(QPoint(width() - kSwitchSize.width() - 1, 4), kSwitchSize);
  const QColor on = isEnabled() ? theme::kAccent : theme::kMuted;
  painter.setPen(hasFocus() ? QPen(theme::kText) : Qt::NoPen);
  painter.setBrush(isChecked() ? on : theme::kLine);
  painter.drawRoundedRect(track, 10, 10);
  painter.setPen(Qt::NoPen);
  painter.setBrush(isChecked() ? theme::kWindow : theme::kText);
  painter.drawEllipse(track.center() + QPointF(isChecked() ? 8 : -8, 0), 7, 7);
}

Card::Card(QWidget* parent) : QFrame(parent) { set_look(this, "card"); }

}  // namespace borough::desktop
