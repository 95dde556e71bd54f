#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>
#include <functional>
#include <initializer_list>

#include "client/desktop/ui/icons.hpp"

// The parts that every screen is made of. A `look` is one of those in resources/theme.qss.
// Whatever text they are given stays plain text, and names them for screen readers.
namespace borough::desktop {

using Callback = std::function<void()>;

void set_look(QWidget* widget, const char* look);
void set_name(QWidget* widget, const QString& name);  // As tooltip and accessible name.

QLabel* make_label(const QString& text = {}, const char* look = "");
QLabel* make_paragraph(const QString& text = {}, const char* look = "");
QLabel* make_picture(const QIcon& picture, int side);
QFrame* make_frame(const char* look);
QComboBox* make_choice(const QString& name, const QStringList& choices);
QScrollArea* make_scrolling(QLayout* content);

// A click leaves the keyboard where it was; Tab still reaches them.
QPushButton* make_button(const QString& text, Callback on_click, const char* look = "");
QPushButton* make_button(Icon picture, const QString& text, Callback on_click,
                         const char* look = "");
QToolButton* make_icon_button(Icon picture, const QString& name, Callback on_click);

// A null widget is a stretch.
QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing = 8);
QVBoxLayout* make_column(std::initializer_list<QWidget*> widgets, int spacing = 8);
// Gives a frame its content, with the same margin on every side.
QFrame* framed(QLayout* content, const char* look, int margin);
// Makes one widget of a layout, with no look of its own.
QFrame* grouped(QLayout* content);
void fill(QWidget* widget, QLayout* content, int margin);
// Deletes the widgets of a layout that holds no other layouts.
void clear_layout(QLayout* layout);

// Enter presses the button that has the keyboard, or else `otherwise`. False if it pressed none.
bool press_on_enter(const QKeyEvent& press, QAbstractButton* otherwise = nullptr);

// Shows the label only while there is something to say.
void show_text(QLabel* label, const QString& text);

// One line that ends in "…" where it does not fit.
class ElidedLabel : public QLabel {
 public:
  ElidedLabel(const QString& text, const char* look);
  QSize minimumSizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

// A labelled on-off switch.
class Switch : public QAbstractButton {
 public:
  explicit Switch(const QString& label);
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

// A surface with round corners that floats over others.
class Card : public QFrame {
 public:
  explicit Card(QWidget* parent = nullptr);
};

}  // namespace borough::desktop
