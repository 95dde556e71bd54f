#include "client/desktop/app/new_city_sheet.hpp"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QRegularExpressionValidator>
#include <algorithm>
#include <utility>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"
#include "core/world/small_terrain.hpp"
#include "core/world/terrain.hpp"

namespace borough::desktop {
namespace {

constexpr QSize kPreviewSize{400, 290};

QString character_of(const RulesDescription& rules) {
  if (has_lessons(rules)) return QObject::tr("Tiny, a month at a time, with lessons.");
  if (rules.has_borders) return QObject::tr("Real commuters and traffic, day and night.");
  return QObject::tr("The 1989 model. Best for a first city.");
}

// Null where only the server knows the map.
QImage preview_of(const client::NewCity& city, int width) {
  if (city.file) {
    const auto held = look_into(*city.file);
    return held ? view::city_picture(held->map, width) : QImage();
  }
  if (!city.size) return {};
  if (city.flat) return view::city_picture(TileMap(*city.size), width);
  if (city.size == kSmallMapSize)
    return view::city_picture(small_terrain(short_seed(*city.seed)), width);
  if (std::min(city.size->width, city.size->height) < 32) return {};
  return view::city_picture(generate_terrain(*city.size, *city.seed), width);
}

}  // namespace

NewCitySheet::NewCitySheet(QWidget* screen, client::Session& session, Preferences& preferences)
    : Sheet(screen, tr("New city"), 840), session_(session), preferences_(preferences) {
  lay_out();
  for (const RulesDescription& rules : session.server().rules)
    rule_set_->addItem(to_qt(rules.label));
  reseed();
  use_rules(rule_set_->currentIndex());

  connect(rule_set_, &QComboBox::currentIndexChanged, this, &NewCitySheet::use_rules);
  connect(origin_, &QComboBox::currentIndexChanged, this, &NewCitySheet::show_origin);
  connect(seed_, &QLineEdit::textChanged, this, &NewCitySheet::draw_preview);
  connect(flat_, &Switch::toggled, this, &NewCitySheet::draw_preview);
  for (QSpinBox* side : {width_, height_})
    connect(side, &QSpinBox::valueChanged, this, &NewCitySheet::draw_preview);
  present(name_);
}

void NewCitySheet::lay_out() {
  name_->setAccessibleName(tr("Name"));
  seed_->setAccessibleName(tr("Seed"));
  seed_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), seed_));
  width_->setAccessibleName(tr("Width"));
  height_->setAccessibleName(tr("Height"));
  origin_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  seed_row_ = grouped(make_row({seed_, make_button(tr("Another"), [this] { reseed(); })}));
  size_row_ = grouped(
      make_row({width_, make_label("×"), height_, make_label(tr("tiles"), "muted"), nullptr}));
  file_button_ = make_button(Icon::Folder, tr("Choose a file…"), [this] {
    ask_for_city_file(this, preferences_, [this](const QString& path) { use_file(path); });
  });
  file_button_->setMinimumWidth(1);

  form_->setHorizontalSpacing(14);
  form_->setVerticalSpacing(10);
  form_->setColumnStretch(1, 1);
  add_row(tr("Name"), name_);
  add_row(tr("Rules"), rule_set_);
  form_->addWidget(about_rules_, form_->rowCount(), 1);
  add_row(tr("Start from"), origin_);
  add_row(tr("File"), file_button_);
  add_row(tr("Seed"), seed_row_);
  add_row(tr("Size"), size_row_);
  add_row(tr("Level"), level_);
  for (QWidget* wide : std::initializer_list<QWidget*>{flat_, disasters_, summary_})
    form_->addWidget(wide, form_->rowCount(), 0, 1, 2);
  form_->setRowStretch(form_->rowCount(), 1);
  disasters_->setChecked(true);

  preview_->setAccessibleName(tr("Preview of the map"));
  preview_->setFixedSize(kPreviewSize);
  preview_->setAlignment(Qt::AlignCenter);
  QHBoxLayout* row = make_row({framed(make_row({preview_}), "well", 10)}, 22);
  row->insertLayout(0, form_, 1);
  body()->addLayout(row);
  add_cancel_button();
  found_ = add_main_button(tr("Found the city"), [this] { found(); });
}

void NewCitySheet::add_row(const QString& caption, QWidget* field) {
  const int row = form_->rowCount();
  captions_[field] = make_label(caption, "muted");
  form_->addWidget(captions_[field], row, 0);
  form_->addWidget(field, row, 1);
}

void NewCitySheet::show_row(QWidget* field, bool shown) {
  field->setVisible(shown);
  if (QLabel* caption = captions_.value(field)) caption->setVisible(shown);
}

void NewCitySheet::use_rules(int index) {
  if (index >= 0) rules_ = session_.server().rules[index];
  about_rules_->setText(character_of(rules_));
  const QSignalBlocker quiet(origin_);
  const bool from_file = origin_->currentIndex() == CityFile;
  origin_->clear();
  origin_->addItems({tr("New land"), tr("A city file")});
  for (const StartSpec& spec : rules_.starts)
    origin_->addItem(spec.needs_file ? tr("%1 (needs its map)").arg(to_qt(spec.label))
                                     : to_qt(spec.label));
  if (from_file) origin_->setCurrentIndex(CityFile);
  level_->clear();
  level_->addItems(to_qt(rules_.levels));
  width_->setRange(rules_.min_size.width, std::min(rules_.max_size.width, kMaxMapSide));
  height_->setRange(rules_.min_size.height, std::min(rules_.max_size.height, kMaxMapSide));
  width_->setValue(rules_.default_size.width);
  height_->setValue(rules_.default_size.height);
  for (QSpinBox* side : {width_, height_}) {
    side->setCorrectionMode(QSpinBox::CorrectToNearestValue);
    side->setToolTip(tr("From %1 to %2").arg(side->minimum()).arg(side->maximum()));
  }
  show_origin();
}

const StartSpec* NewCitySheet::start() const {
  const int index = origin_->currentIndex() - FirstStart;
  return index >= 0 ? &rules_.starts[index] : nullptr;
}

bool NewCitySheet::needs_file() const {
  return origin_->currentIndex() == CityFile || (start() != nullptr && start()->needs_file);
}

bool NewCitySheet::file_sets_rules() const { return needs_file() && file_has_rules_; }

// A file and a scenario have their own choice.
bool NewCitySheet::offers_disasters() const {
  return origin_->currentIndex() == NewLand && index_by_name(rules_.figures, "disasters");
}

void NewCitySheet::show_origin() {
  const bool new_land = origin_->currentIndex() == NewLand;
  for (QWidget* field : std::initializer_list<QWidget*>{seed_row_, flat_})
    show_row(field, new_land);
  show_row(size_row_, new_land && rules_.min_size != rules_.max_size);
  show_row(level_, new_land && !rules_.levels.empty());
  for (QWidget* field : std::initializer_list<QWidget*>{rule_set_, about_rules_})
    show_row(field, rule_set_->count() > 1 && !file_sets_rules());
  show_row(disasters_, offers_disasters());
  show_row(file_button_, needs_file());
  show_row(summary_, start() != nullptr);
  if (start()) summary_->setText(as_sentence(start()->summary));
  name_->setPlaceholderText(start() ? to_qt(start()->label) : tr("New Borough"));
  found_->setEnabled(!needs_file() || file_);
  draw_preview();
}

void NewCitySheet::use_file(const QString& path) {
  if (!needs_file()) origin_->setCurrentIndex(CityFile);
  auto bytes = load_city_file(path);
  show_error(bytes ? QString() : bytes.error());
  if (!bytes) return;
  file_ = std::move(*bytes);
  const CityInFile held = look_into(*file_).value_or(CityInFile{});
  file_has_rules_ = held.has_own_rules;
  file_button_->setText(' ' + plain_caption(QFileInfo(path).fileName()));
  if (!name_->isModified() && !start())
    name_->setText(held.name.isEmpty() ? city_name_of(path) : held.name);
  show_origin();
}

void NewCitySheet::reseed() {
  seed_->setText(QString::number(QRandomGenerator::global()->bounded(1'000'000)));
}

client::NewCity NewCitySheet::described() const {
  const QString name = name_->text().simplified();
  client::NewCity city{.name = (name.isEmpty() ? name_->placeholderText() : name).toStdString(),
                       .rules = file_sets_rules() ? "" : rules_.name};
  if (start()) city.start = start()->name;
  if (needs_file()) city.file = file_;
  if (origin_->currentIndex() != NewLand) return city;
  city.seed = seed_->text().toULongLong();
  city.size = Size{width_->value(), height_->value()};
  city.flat = flat_->isChecked();
  if (offers_disasters()) city.settings.push_back({"disasters", disasters_->isChecked() ? 1 : 0});
  if (level_->count() > 0) city.level = level_->currentIndex();
  return city;
}

// One picture at a time, and then once more if the form has changed meanwhile.
void NewCitySheet::draw_preview() {
  redraw_ = std::exchange(drawing_, true);
  if (redraw_) return;
  const int width = qRound(kPreviewSize.width() * devicePixelRatioF());
  in_background(
      this, [city = described(), width] { return preview_of(city, width); },
      [this](QImage picture) {
        drawing_ = false;
        picture.setDevicePixelRatio(devicePixelRatioF());
        const Icon stand_in = needs_file() ? Icon::Folder : Icon::Flag;
        preview_->setPixmap(picture.isNull() ? icon(stand_in, theme::kLine).pixmap(96)
                                             : QPixmap::fromImage(std::move(picture)));
        if (redraw_) draw_preview();
      });
}

void NewCitySheet::found() {
  width_->interpretText();
  height_->interpretText();
  found_->setEnabled(false);
  session_.create(described(),
                  while_alive(this, [this](const Answer<client::CreatedCity>& created) {
                    if (created) {
                      close();
                      emit founded(*created);
                    } else {
                      found_->setEnabled(true);
                      show_error(as_sentence(created.error().message));
                    }
                  }));
}

}  // namespace borough::desktop
