#include "client/desktop/app/start_screen.hpp"

#include <QPainter>
#include <algorithm>

#include "client/desktop/app/title_town.hpp"
#include "client/desktop/panels/guide.hpp"
#include "client/desktop/panels/settings_sheet.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"
#include "core/formats/city_file.hpp"
#include "proto/link/link.hpp"

namespace borough::desktop {

StartScreen::StartScreen(Preferences& preferences, const QString& typed_link)
    : preferences_(preferences) {
  const bool newcomer = !preferences.get(setting::kHasPlayed);
  QPushButton* play = make_button(
      Icon::Play, tr("Play on this computer"), [this] { emit play_here_wanted(); },
      newcomer ? "" : "primary");
  QPushButton* learn = make_button(
      Icon::Flag, tr("Learn with a small town"), [this] { emit lessons_wanted(); },
      newcomer ? "primary" : "");
  QPushButton* first = newcomer ? learn : play;
  first->setMinimumHeight(46);

  QPushButton* open = make_button(Icon::Folder, tr("Open a city file…"), [this] {
    ask_for_city_file(this, preferences_, [this](const QString& path) { emit file_chosen(path); });
  });

  link_->setAccessibleName(tr("Link"));
  link_->setMaxLength(kMaxCityFileBytes);
  link_->setPlaceholderText(tr("Paste a borough: link"));
  link_->setText(typed_link);
  QPushButton* join = make_button(tr("Join"), [this] { emit link_chosen(link_->text()); });
  join->setEnabled(!typed_link.isEmpty());
  connect(link_, &QLineEdit::textChanged, join,
          [join](const QString& text) { join->setEnabled(!text.trimmed().isEmpty()); });
  connect(link_, &QLineEdit::returnPressed, join, &QPushButton::click);

  QVBoxLayout* column = make_column({nullptr}, 10);
  column->addLayout(make_row(
      {make_picture(application_icon(), 56), make_label(tr("Borough"), "brand"), nullptr}, 14));
  column->addWidget(make_label(tr("Build a city, alone or with friends."), "muted"));
  column->addSpacing(8);
  QLabel* name_error = make_paragraph({}, "error");
  name_error->hide();
  column->addLayout(make_row(
      {make_label(tr("Others will see you as"), "muted"),
       make_name_field([name_error](const QString& error) { show_text(name_error, error); })}));
  column->addWidget(name_error);
  column->addSpacing(6);
  if (newcomer) column->addWidget(make_label(tr("NEW HERE? TWELVE SHORT LESSONS"), "caption"));
  column->addWidget(first);
  column->addWidget(newcomer ? play : learn);
  column->addWidget(
      make_button(Icon::People, tr("Host for friends"), [this] { emit hosting_wanted(); }));
  column->addWidget(open);
  column->addSpacing(16);
  column->addWidget(make_label(tr("JOIN A FRIEND"), "caption"));
  column->addLayout(make_row({link_, join}));
  column->addLayout(make_recent_servers());
  column->addStretch(1);
  column->addLayout(make_row(
      {make_button(
           Icon::Guide, tr("How to play"), [this] { show_guide(this, preferences_.keys()); },
           "row"),
       make_button(
           Icon::Settings, tr("Settings"), [this] { show_settings(this, preferences_); }, "row"),
       nullptr, make_label(QCoreApplication::applicationVersion(), "caption")}));
  menu_ = make_scrolling(column);
  menu_->setFixedWidth(350);

  QHBoxLayout* row = make_row({menu_, nullptr});
  row->setContentsMargins(64, 20, 20, 20);
  setLayout(row);
  setFocusProxy(first);
}

void StartScreen::show_hosting() {
  auto* card = new Card;
  fill(card,
       make_row({make_picture(icon(Icon::People), 20),
                 make_label(tr("This computer is hosting for friends")),
                 make_button(tr("Go to the cities"), [this] { emit play_here_wanted(); }),
                 make_button(tr("Stop hosting"), [this] { emit stopping_wanted(); })},
                10),
       10);
  layout()->addWidget(card);
  layout()->setAlignment(card, Qt::AlignTop);
}

QLayout* StartScreen::make_recent_servers() {
  QVBoxLayout* column = make_column({}, 0);
  for (const QString& text : preferences_.get(setting::kRecentServers)) {
    const auto link = parse_link(text.toStdString());
    if (!link) continue;
    if (column->isEmpty()) {
      column->addSpacing(16);
      column->addWidget(make_label(tr("RECENT SERVERS"), "caption"));
      column->addSpacing(6);
    }
    const QString address = to_qt(to_string(link->address));
    QToolButton* forget = make_icon_button(Icon::Close, tr("Forget %1").arg(address), {});
    forget->setIconSize({14, 14});
    QPushButton* visit =
        make_button(Icon::Link, address, [this, text] { emit server_chosen(text); }, "row");
    visit->setMinimumWidth(1);
    QFrame* row = grouped(make_row({visit, forget}));
    connect(forget, &QToolButton::clicked, this, [this, text, row] {
      QStringList recent = preferences_.get(setting::kRecentServers);
      recent.removeAll(text);
      preferences_.set(setting::kRecentServers, recent);
      row->hide();
    });
    column->addWidget(row);
  }
  return column;
}

void StartScreen::draw_town(int pixels) {
  drawing_ = true;
  drawn_for_ = pixels;
  in_background(
      this, [pixels] { return view::city_picture(title_town(), pixels); },
      [this](const QImage& town) {
        town_ = town;
        drawing_ = false;
        update();
      });
}

void StartScreen::paintEvent(QPaintEvent* /*event*/) {
  QRectF stage = rect();
  stage.setLeft(menu_->geometry().right());
  stage.adjust(30, 20, -30, -20);

  QPainter painter(this);
  QRadialGradient glow(stage.center(), stage.width() * 0.75);
  glow.setColorAt(0, QColor(0x2b, 0x45, 0x63));
  glow.setColorAt(1, theme::kWindow);
  painter.fillRect(rect(), glow);

  const int pixels = std::min(qRound(stage.width() * devicePixelRatioF()), view::kMaxPictureWidth);
  if (!drawing_ && drawn_for_ != pixels) draw_town(pixels);
  if (town_.isNull()) return;
  QRectF place({}, QSizeF(town_.size()).scaled(stage.size(), Qt::KeepAspectRatio));
  place.moveCenter(stage.center());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(place.toRect(), town_);
}

}  // namespace borough::desktop
