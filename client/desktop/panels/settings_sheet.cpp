#include "client/desktop/panels/settings_sheet.hpp"

#include <QCoreApplication>
#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>
#include <QSlider>
#include <algorithm>
#include <utility>

#include "client/desktop/panels/tabbed_pages.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/session/identity.hpp"

namespace borough::desktop {
namespace {

class SettingsPages {
  Q_DECLARE_TR_FUNCTIONS(SettingsPages)

 public:
  static void show(QWidget* screen, Preferences& preferences) {
    auto* sheet = new Sheet(screen, tr("Settings"), 680);
    auto* pages = new TabbedPages;
    pages->add(tr("General"), general(sheet, preferences));
    pages->add(tr("Keys"), keys(preferences.keys()));
    pages->add(tr("Identity"), identity(sheet, preferences));
    sheet->body()->addWidget(pages);
    sheet->add_main_button(tr("Done"), [sheet] { sheet->close(); });
    sheet->present();
  }

 private:
  static QLayout* general(Sheet* sheet, Preferences& preferences) {
    const auto toggle = [&preferences](const QString& label, const Setting<bool>& setting) {
      auto* control = new Switch(label);
      control->setChecked(preferences.get(setting));
      QObject::connect(control, &Switch::toggled, &preferences,
                       [&preferences, setting](bool on) { preferences.set(setting, on); });
      return control;
    };
    const auto labelled = [](QWidget* control, const QString& remark) {
      control->setFixedWidth(240);
      return grouped(make_row({make_label(control->accessibleName()), make_label(remark, "caption"),
                               nullptr, control}));
    };
    return make_column(
        {labelled(make_name_field([sheet](const QString& error) { sheet->show_error(error); }),
                  tr("from the next connection")),
         labelled(scale_choice(preferences, *sheet->window()), tr("from the next start")),
         labelled(volume_slider(preferences), {}), toggle(tr("Mute"), setting::kMuted),
         toggle(tr("Show the minimap"), setting::kShowMinimap),
         toggle(tr("Show the first steps in a new city"), setting::kShowFirstSteps),
         toggle(tr("See through tall buildings near the cursor"), setting::kSeeThrough),
         toggle(tr("Keep it always day"), setting::kAlwaysDay),
         toggle(tr("Scrolling pans, and Ctrl with scrolling zooms"), setting::kWheelPans), nullptr},
        8);
  }

  static QLayout* identity(Sheet* sheet, Preferences& preferences) {
    QLabel* outcome = make_paragraph({}, "good");
    const auto mover = [sheet, outcome](auto move, const QString& success) -> PathCallback {
      return [=](const QString& path) {
        const auto done = move(client::config_dir(), QFileInfo(path).filesystemFilePath());
        sheet->show_error(done ? QString() : as_sentence(done.error()));
        outcome->setText(done ? success : QString());
      };
    };
    const PathCallback save = mover(
        client::export_identity, tr("Exported. Whoever has that file is you, so keep it secret."));
    const PathCallback load =
        mover(client::import_identity, tr("Imported. It applies from the next connection."));
    QPushButton* out =
        make_button(Icon::Export, tr("Export my identity…"), [sheet, &preferences, save] {
          ask_where_to_save(sheet, preferences, tr("Export your identity"), "borough", "identity",
                            save);
        });
    QPushButton* in =
        make_button(Icon::Folder, tr("Import an identity…"), [sheet, &preferences, load] {
          ask_for_file(sheet, preferences, tr("Import an identity"), {}, load);
        });
    return make_column(
        {make_paragraph(tr("There is no account: servers know you by a secret on this computer. To "
                           "be the same player on another, export it here and import it there.")),
         grouped(make_row({out, in, nullptr})), outcome, nullptr},
        14);
  }

  static QWidget* scale_choice(Preferences& preferences, const QWidget& window) {
    // A scale at which the window outgrew the screen would put these settings out of reach.
    const double present = qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble();
    const QSize frame = window.frameSize() - window.size();
    const QSizeF screen = QSizeF(window.screen()->availableSize() - frame) * present;
    const double largest = 100 * std::min(screen.width() / window.minimumWidth(),
                                          screen.height() / window.minimumHeight());
    QComboBox* choice = make_choice(tr("Interface scale"), {});
    for (const int percent : {100, 125, 150, 175, 200, 250, 300})
      if (percent <= std::max(largest, 100.0)) choice->addItem(tr("%1%").arg(percent), percent);
    choice->setCurrentIndex(std::max(choice->findData(preferences.get(setting::kScalePercent)), 0));
    QObject::connect(choice, &QComboBox::currentIndexChanged, &preferences, [&preferences, choice] {
      preferences.set(setting::kScalePercent, choice->currentData().toInt());
    });
    return choice;
  }

  static QWidget* volume_slider(Preferences& preferences) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(tr("Volume"));
    slider->setRange(0, 100);
    slider->setSingleStep(5);
    slider->setTracking(false);
    slider->setValue(preferences.get(setting::kVolume));
    QObject::connect(slider, &QSlider::valueChanged, &preferences, [&preferences](int volume) {
      preferences.set(setting::kVolume, volume);
      preferences.play(Sound::Build);
    });
    return slider;
  }

  static QLayout* keys(KeyMap& keys) {
    QLabel* remark =
        make_label(tr("Click a key, then press the new one. Backspace clears it."), "muted");
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 6, 0);
    grid->setHorizontalSpacing(24);
    int cell = 0;
    for (const KeyMap::Binding& binding : keys.bindings()) {
      grid->addLayout(
          make_row({make_label(binding.label), nullptr, new KeyButton(keys, binding.id, remark)}),
          cell / 2, cell % 2);
      ++cell;
    }
    QScrollArea* list = make_scrolling(grid);
    list->setFixedHeight(282);
    QVBoxLayout* column = make_column({list}, 12);
    column->addLayout(
        make_row({remark, nullptr, make_button(tr("Reset all"), [&keys] { keys.reset(); })}));
    return column;
  }
};

}  // namespace

KeyButton::KeyButton(KeyMap& keys, QString id, QLabel* remark)
    : keys_(keys), id_(std::move(id)), remark_(remark) {
  setAccessibleName(tr("Key for %1").arg(keys.label(id_)));
  setCheckable(true);
  setFixedWidth(92);
  connect(this, &KeyButton::toggled, this, &KeyButton::show_key);
  connect(&keys, &KeyMap::changed, this, &KeyButton::show_key);
  show_key();
}

void KeyButton::show_key() {
  setText(isChecked() ? tr("Press…") : plain_caption(keys_.key_text(id_)));
}

void KeyButton::keyPressEvent(QKeyEvent* event) {
  if (!isChecked()) {
    QPushButton::keyPressEvent(event);
    return;
  }
  const int key = event->key();
  if (key == Qt::Key_Shift || key == Qt::Key_Control || key == Qt::Key_Alt || key == Qt::Key_Meta)
    return;
  setChecked(false);
  if (key == Qt::Key_Escape) return;
  const QString loser =
      keys_.bind(id_, key == Qt::Key_Backspace ? QKeySequence() : KeyMap::key_of(*event));
  if (!loser.isEmpty()) remark_->setText(tr("“%1” had that key, and now has none.").arg(loser));
}

void KeyButton::focusOutEvent(QFocusEvent* event) {
  setChecked(false);
  QPushButton::focusOutEvent(event);
}

QWidget* make_name_field(const std::function<void(const QString&)>& show_error) {
  const auto identity = client::load_identity(client::config_dir());
  auto* field = new QLineEdit(identity ? to_qt(identity->name) : QString());
  field->setAccessibleName(QObject::tr("Your name"));
  field->setMaxLength(32);
  QObject::connect(field, &QLineEdit::textEdited, field, [show_error](const QString& name) {
    if (name.trimmed().isEmpty()) return;
    const auto saved = client::save_name(client::config_dir(), name.simplified().toStdString());
    show_error(saved ? QString() : as_sentence(saved.error()));
  });
  return field;
}

void show_settings(QWidget* screen, Preferences& preferences) {
  SettingsPages::show(screen, preferences);
}

}  // namespace borough::desktop
