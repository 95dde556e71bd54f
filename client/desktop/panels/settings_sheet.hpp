#pragma once

#include <QLabel>
#include <QPushButton>

#include "client/desktop/ui/preferences.hpp"

namespace borough::desktop {

// Shows a binding's key. Once pressed, it takes the next key as the new one.
class KeyButton : public QPushButton {
  Q_OBJECT

 public:
  KeyButton(KeyMap& keys, QString id, QLabel* remark);

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  void show_key();

  KeyMap& keys_;
  QString id_;
  QLabel* remark_;
};

// Each change is kept at once.
void show_settings(QWidget* screen, Preferences& preferences);

// The player's name, which is saved as it is typed. An empty error is none.
QWidget* make_name_field(const std::function<void(const QString&)>& show_error);

}  // namespace borough::desktop
