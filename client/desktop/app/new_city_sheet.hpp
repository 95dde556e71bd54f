#pragma once

#include <QGridLayout>
#include <QHash>
#include <QLineEdit>
#include <QSpinBox>
#include <cstdint>
#include <optional>
#include <string>

#include "client/desktop/ui/preferences.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// Founds a city on new land, from a file, or from one of the server's ready-made starts.
class NewCitySheet : public Sheet {
  Q_OBJECT

 public:
  NewCitySheet(QWidget* screen, client::Session& session, Preferences& preferences);
  void use_file(const QString& path);

 signals:
  void founded(const borough::client::CreatedCity& created);

 private:
  // The first entries of the choice of origin. The rule set's starts follow.
  enum Origin : std::uint8_t { NewLand, CityFile, FirstStart };

  void lay_out();
  void add_row(const QString& caption, QWidget* field);
  void show_row(QWidget* field, bool shown);
  void use_rules(int index);
  void show_origin();
  void reseed();
  void draw_preview();
  void found();
  const StartSpec* start() const;
  bool needs_file() const;
  bool file_sets_rules() const;
  bool offers_disasters() const;
  client::NewCity described() const;

  client::Session& session_;
  Preferences& preferences_;
  RulesDescription rules_;
  std::optional<std::string> file_;
  bool file_has_rules_ = false;

  // Not a QFormLayout: in Qt 6.4, one with hidden rows and wrapped text writes past its own memory.
  QGridLayout* form_ = new QGridLayout;
  QHash<QWidget*, QLabel*> captions_;
  QLineEdit* name_ = new QLineEdit;
  QComboBox* rule_set_ = make_choice(tr("Rules"), {});
  QComboBox* origin_ = make_choice(tr("Start from"), {});
  QLineEdit* seed_ = new QLineEdit;
  QSpinBox* width_ = new QSpinBox;
  QSpinBox* height_ = new QSpinBox;
  QComboBox* level_ = make_choice(tr("Level"), {});
  Switch* flat_ = new Switch(tr("Bare, flat land"));
  Switch* disasters_ = new Switch(tr("Random disasters"));
  QPushButton* file_button_ = nullptr;
  QFrame* seed_row_ = nullptr;
  QFrame* size_row_ = nullptr;
  QLabel* about_rules_ = new ElidedLabel({}, "caption");
  QLabel* summary_ = make_paragraph({}, "note");
  QLabel* preview_ = make_label();
  QPushButton* found_ = nullptr;
  bool drawing_ = false, redraw_ = false;
};

}  // namespace borough::desktop
