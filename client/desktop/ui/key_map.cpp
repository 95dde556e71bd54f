#include "client/desktop/ui/key_map.hpp"

#include <QHash>
#include <QKeyEvent>
#include <algorithm>

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

KeyMap::KeyMap(QSettings& store) : store_(store) {
  add("pan_up", tr("Pan up"), Qt::Key_W);
  add("pan_left", tr("Pan left"), Qt::Key_A);
  add("pan_down", tr("Pan down"), Qt::Key_S);
  add("pan_right", tr("Pan right"), Qt::Key_D);
  add("zoom_in", tr("Zoom in"), Qt::Key_Plus);
  add("zoom_out", tr("Zoom out"), Qt::Key_Minus);
  add("rotate_left", tr("Rotate left"), Qt::Key_Q);
  add("rotate_right", tr("Rotate right"), Qt::Key_E);
  add("cursor_up", tr("Cursor up"), Qt::Key_Up);
  add("cursor_left", tr("Cursor left"), Qt::Key_Left);
  add("cursor_down", tr("Cursor down"), Qt::Key_Down);
  add("cursor_right", tr("Cursor right"), Qt::Key_Right);
  add("use_tool", tr("Use the tool at the cursor"), Qt::Key_Return);
  add("pause", tr("Pause or resume"), Qt::Key_Space);
  add("slower", tr("Slower"), Qt::Key_Comma);
  add("faster", tr("Faster"), Qt::Key_Period);
  add("next_month", tr("Next month"), Qt::Key_N);
  add("next_overlay", tr("Next overlay"), Qt::Key_O);
  add("latest_event", tr("Go to the latest event"), Qt::Key_G);
  add("tour", tr("Camera tour"), Qt::Key_C);
  add("mute", tr("Mute"), Qt::CTRL | Qt::Key_M);
  add("guide", tr("Guide"), Qt::Key_F1);
  add("budget", tr("Budget"), Qt::Key_F2);
  add("graphs", tr("Graphs"), Qt::Key_F3);
  add("evaluation", tr("Evaluation"), Qt::Key_F4);
  add("news", tr("News"), Qt::Key_F5);
  add("disasters", tr("Disasters"), Qt::Key_F6);
  add("lessons", tr("Lessons"), Qt::Key_F7);
  add("ledger", tr("Ledger"), Qt::Key_F8);
  add("rulebook", tr("Rulebook"), Qt::Key_F12);
  add("history", tr("History"), Qt::Key_Y);
  add("people", tr("People"), Qt::Key_H);
  add("region", tr("Region"), Qt::Key_J);
  add("traffic", tr("Traffic"), Qt::Key_V);
  add("chat", tr("Chat"), Qt::Key_Slash);
  add("ping", tr("Ping this place"), Qt::Key_X);
  add("marker", tr("Place a plan marker"), Qt::Key_K);
  add("undo", tr("Undo"), Qt::CTRL | Qt::Key_Z);
  add("redo", tr("Redo"), Qt::CTRL | Qt::Key_Y);
  add("stream_view", tr("Stream view"), Qt::Key_F9);
  add("menu", tr("Menu"), Qt::Key_F10);
  add("full_screen", tr("Full screen"), Qt::Key_F11);
  add("inspect", tr("Inspect"), Qt::Key_I);
}

void KeyMap::add_tools(const std::vector<ToolSpec>& tools) {
  const QHash<QString, Qt::Key> by_name{
      {"bulldoze", Qt::Key_B}, {"road", Qt::Key_R}, {"rail", Qt::Key_T}, {"wire", Qt::Key_L},
      {"park", Qt::Key_P},     {"mast", Qt::Key_M}, {"trees", Qt::Key_F}};
  const QString digits = "1234567890";
  // The tools of other rules give up their keys; what the player chose for them stays stored.
  std::erase_if(bindings_, [](const Binding& binding) { return binding.id.startsWith("tool_"); });
  qsizetype buildings = 0;
  for (const ToolSpec& tool : tools) {
    QKeySequence key;
    if (tool.action == ToolAction::Building) {
      key = QKeySequence(digits.mid(buildings++, 1));
    } else if (by_name.contains(to_qt(tool.name))) {
      key = by_name[to_qt(tool.name)];
    }
    add(tool_binding(tool), to_qt(tool.label), key);
  }
  emit changed();
}

QString KeyMap::tool_binding(const ToolSpec& tool) { return "tool_" + to_qt(tool.name); }

void KeyMap::add(const QString& id, const QString& label, const QKeySequence& standard) {
  if (!find(id).id.isEmpty()) return;
  QKeySequence key(store_.value("keys/" + id, standard.toString()).toString());
  if (std::ranges::count(bindings_, key, &Binding::key) > 0) key = {};
  bindings_.push_back({id, label, standard, key});
}

KeyMap::Binding KeyMap::find(const QString& id) const {
  const auto found = std::ranges::find(bindings_, id, &Binding::id);
  return found == bindings_.end() ? Binding{} : *found;
}

QKeySequence KeyMap::key_of(const QKeyEvent& press) {
  auto key = static_cast<Qt::Key>(press.key());
  if (key == Qt::Key_Equal) key = Qt::Key_Plus;  // They share a key on many keyboards.
  if (key == Qt::Key_Enter) key = Qt::Key_Return;
  // Shift is left out: layouts differ in which digits and signs need it.
  return QKeyCombination(
      press.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier), key);
}

QString KeyMap::id_for(const QKeyEvent& press) const {
  if (press.key() == 0) return {};
  const auto found = std::ranges::find(bindings_, key_of(press), &Binding::key);
  return found == bindings_.end() ? QString() : found->id;
}

QString KeyMap::key_text(const QString& id) const {
  return find(id).key.toString(QKeySequence::NativeText);
}

QString KeyMap::label(const QString& id) const { return find(id).label; }

QString KeyMap::hint(const QString& id) const {
  const QString key = key_text(id);
  return key.isEmpty() ? label(id) : tr("%1 (%2)").arg(label(id), key);
}

QString KeyMap::bind(const QString& id, const QKeySequence& key) {
  QString loser;
  for (Binding& binding : bindings_) {
    if (binding.id == id) {
      binding.key = key;
    } else if (!key.isEmpty() && binding.key == key) {
      binding.key = {};
      loser = binding.label;
    } else {
      continue;
    }
    store_.setValue("keys/" + binding.id, binding.key.toString());
  }
  emit changed();
  return loser;
}

void KeyMap::reset() {
  store_.remove("keys");
  for (Binding& binding : bindings_) binding.key = binding.standard;
  emit changed();
}

}  // namespace borough::desktop
