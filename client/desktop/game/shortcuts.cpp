#include "client/desktop/game/shortcuts.hpp"

#include <QKeyEvent>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

Shortcuts::Shortcuts(const KeyMap& keys) : keys_(keys) {
  connect(&keys, &KeyMap::changed, this, [this] {
    for (const QString& id : actions_.keys()) relabel(id);
  });
}

QAction* Shortcuts::action(const QString& id) {
  if (!actions_.contains(id)) {
    actions_[id] = new QAction(this);
    relabel(id);
  }
  return actions_[id];
}

void Shortcuts::relabel(const QString& id) {
  QAction* labelled = actions_[id];
  labelled->setText(plain_caption(keys_.label(id) + '\t' + keys_.key_text(id)));
  labelled->setIconText(plain_caption(keys_.label(id)));
  labelled->setToolTip(plain_tooltip(keys_.hint(id)));
}

void Shortcuts::define(const QString& id, const Callback& run) {
  connect(action(id), &QAction::triggered, this, run);
}

void Shortcuts::set_on(const QString& id, bool on) {
  action(id)->setCheckable(true);
  action(id)->setChecked(on);
}

QToolButton* Shortcuts::button(Icon picture, const QString& id) {
  QToolButton* made = make_icon_button(picture, keys_.label(id), {});
  action(id)->setIcon(icon(picture));
  made->setDefaultAction(action(id));
  return made;
}

bool Shortcuts::trigger(const QKeyEvent& press) {
  const QString id = keys_.id_for(press);
  QAction* bound = actions_.value(id);
  if (!bound) return false;
  if (!press.isAutoRepeat() || id.startsWith("zoom")) bound->trigger();
  return true;
}

}  // namespace borough::desktop
