#pragma once

#include <QAction>
#include <QHash>

#include "client/desktop/ui/key_map.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// What each binding of the key map does on one screen. A key, a button and a menu item for the
// same thing share one action, and show the key as it is now bound.
class Shortcuts : public QObject {
  Q_OBJECT

 public:
  explicit Shortcuts(const KeyMap& keys);

  void define(const QString& id, const Callback& run);
  // Shows on the binding's buttons whether it is on.
  void set_on(const QString& id, bool on);
  QAction* action(const QString& id);
  QToolButton* button(Icon picture, const QString& id);

  // False if the key does nothing here.
  bool trigger(const QKeyEvent& press);

 private:
  void relabel(const QString& id);

  const KeyMap& keys_;
  QHash<QString, QAction*> actions_;
};

}  // namespace borough::desktop
