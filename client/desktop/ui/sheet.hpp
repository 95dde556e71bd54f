#pragma once

#include <QPointer>

#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// A dialog drawn inside the window, so that it also works in full screen. It never blocks: the
// city runs on behind it. Closing deletes it.
class Sheet : public QWidget {
  Q_OBJECT

 public:
  Sheet(QWidget* screen, const QString& title, int width);

  QVBoxLayout* body() { return body_; }
  // The button that Enter presses.
  QPushButton* add_main_button(const QString& text, Callback on_click,
                               const char* look = "primary");
  void add_cancel_button();
  // While it is, the main button does nothing, and the sheet can still be closed.
  void set_busy(bool busy);
  void show_error(const QString& text);
  // Shows it, with the keyboard on `first`.
  void present(QWidget* first = nullptr);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  bool focusNextPrevChild(bool next) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void fit();

  Card* card_ = new Card(this);
  QVBoxLayout* body_ = make_column({}, 12);
  QHBoxLayout* buttons_ = make_row({nullptr});
  QLabel* error_ = make_paragraph({}, "error");
  QPushButton* main_button_ = nullptr;
  QPointer<QWidget> focus_before_;
  int card_width_;
};

void show_message(QWidget* screen, const QString& title, const QString& text);
// Asks before something that cannot be undone.
void confirm(QWidget* screen, const QString& title, const QString& text, const QString& verb,
             const Callback& on_confirm);

}  // namespace borough::desktop
