#pragma once

#include <QKeySequence>
#include <QObject>
#include <QSettings>
#include <vector>

#include "core/city/description.hpp"

class QKeyEvent;

namespace borough::desktop {

// Which key does what. A binding's id is a word such as "zoom_in", or tool_binding() of a tool.
class KeyMap : public QObject {
  Q_OBJECT

 public:
  struct Binding {
    QString id{}, label{};
    QKeySequence standard{}, key{};
  };

  explicit KeyMap(QSettings& store);

  // Tools are known only once a server has described them.
  void add_tools(const std::vector<ToolSpec>& tools);
  static QString tool_binding(const ToolSpec& tool);

  const std::vector<Binding>& bindings() const { return bindings_; }
  // Empty where there is none.
  QString id_for(const QKeyEvent& press) const;
  QString key_text(const QString& id) const;
  // As "Zoom in (+)".
  QString hint(const QString& id) const;
  QString label(const QString& id) const;

  static QKeySequence key_of(const QKeyEvent& press);
  // Another binding that had the key loses it, and its label is returned.
  QString bind(const QString& id, const QKeySequence& key);
  void reset();

 signals:
  void changed();

 private:
  void add(const QString& id, const QString& label, const QKeySequence& standard);
  Binding find(const QString& id) const;

  QSettings& store_;
  std::vector<Binding> bindings_;
};

}  // namespace borough::desktop
