#include "client/desktop/app/lobby_screen.hpp"

#include <QMenu>
#include <algorithm>
#include <chrono>

#include "client/desktop/app/class_sheets.hpp"
#include "client/desktop/app/deleted_sheet.hpp"
#include "client/desktop/app/new_city_sheet.hpp"
#include "client/desktop/game/invitation_sheet.hpp"
#include "client/desktop/game/link_sheet.hpp"
#include "client/desktop/game/sharing.hpp"
#include "client/desktop/panels/settings_sheet.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

constexpr int kCitiesPerPage = 24;
constexpr int kLobbyMargin = 24, kTileGap = 16;
constexpr std::chrono::milliseconds kLobbyRefresh{2000}, kTypingPause{150};

}  // namespace

LobbyScreen::LobbyScreen(Connection& connection, Preferences& preferences, const QString& title)
    : session_(connection.session()), preferences_(preferences) {
  set_look(this, "page");
  search_->setAccessibleName(tr("Search"));
  search_->setPlaceholderText(tr("Search cities"));
  search_->addAction(icon(Icon::Inspect, theme::kMuted), QLineEdit::LeadingPosition);
  search_->setMaxLength(session_.server().limits.name_characters);
  search_->setFixedWidth(260);
  QHBoxLayout* top = make_row(
      {make_icon_button(Icon::Back, tr("Back to the start"), [this] { emit leave_wanted(); }),
       new ElidedLabel(title, "title"), nullptr, search_, lessons_,
       make_icon_button(Icon::Delete, tr("Deleted cities"),
                        [this] { show_deleted_cities(this, session_, [this] { fetch(); }); }),
       make_icon_button(Icon::Settings, tr("Settings"),
                        [this] { show_settings(this, preferences_); })},
      12);
  if (session_.server().may_create)
    top->addWidget(
        make_button(Icon::Plus, tr("New city"), [this] { offer_new_city(); }, "primary"));

  pager_ = grouped(make_row({nullptr, earlier_, range_, later_, nullptr}, 16));
  empty_->setAlignment(Qt::AlignCenter);
  empty_->setMinimumHeight(80);
  vacancy_->setFixedWidth(CityTile::kWidth);
  vacancy_->setMinimumHeight(260);
  vacancy_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum);
  grid_->addWidget(vacancy_);
  grid_->setSpacing(kTileGap);
  grid_->setAlignment(Qt::AlignHCenter);
  QVBoxLayout* content = make_column({trouble_, empty_, pager_, nullptr}, kTileGap);
  content->insertLayout(2, grid_);
  content->setContentsMargins(kLobbyMargin, kLobbyMargin, kLobbyMargin, kLobbyMargin);
  setLayout(make_column({framed(top, "bar", theme::kGap), make_scrolling(content)}, 0));
  for (QWidget* part :
       std::initializer_list<QWidget*>{trouble_, empty_, vacancy_, pager_, lessons_})
    part->hide();
  setFocusProxy(search_);

  next_fetch_.setSingleShot(true);
  connect(&next_fetch_, &QTimer::timeout, this, &LobbyScreen::fetch);
  connect(search_, &QLineEdit::textChanged, this, [this] {
    offset_ = 0;
    next_fetch_.start(kTypingPause);
  });
  connect(&connection, &Connection::state_changed, this, [this](client::ConnectionState state) {
    const QString lost = state == client::ConnectionState::Reconnecting
                             ? tr("Connection lost. Reconnecting… %1")
                             : tr("Connection lost. %1");
    show_text(trouble_, state == client::ConnectionState::Connected
                            ? QString()
                            : lost.arg(as_sentence(session_.failure().message)));
  });
  fetch();
}

void LobbyScreen::fetch() {
  if (window()->isMinimized() || session_.state() != client::ConnectionState::Connected) {
    next_fetch_.start(kLobbyRefresh);
    return;
  }
  const client::LobbyQuery query{.search = search_->text().simplified().toStdString(),
                                 .offset = offset_,
                                 .count = kCitiesPerPage,
                                 .thumbnails = true};
  session_.list(query, while_alive(this, [this](const Answer<client::LobbyPage>& page) {
                  if (!next_fetch_.isActive()) next_fetch_.start(kLobbyRefresh);
                  if (session_.state() != client::ConnectionState::Connected) return;
                  show_text(trouble_, page ? QString() : as_sentence(page.error().message));
                  if (page) show_page(*page);
                }));
}

void LobbyScreen::turn_page(int pages) {
  offset_ = std::max(0, offset_ + pages * kCitiesPerPage);
  fetch();
}

void LobbyScreen::show_page(const client::LobbyPage& page) {
  if (page.cities.empty() && offset_ > 0) {
    turn_page(-1);
    return;
  }
  const std::size_t count = std::min<std::size_t>(page.cities.size(), kCitiesPerPage);
  if (count != tiles_.size()) {
    for (; tiles_.size() > count; tiles_.pop_back()) delete tiles_.back();
    while (tiles_.size() < count) tiles_.push_back(make_tile());
    arrange_tiles();
  }
  const std::vector<RulesDescription>& all_rules = session_.server().rules;
  for (std::size_t i = 0; i < count; ++i) {
    const client::CityEntry& city = page.cities[i];
    const auto rules = index_by_name(all_rules, city.rules);
    tiles_[i]->show_city(city, to_qt(rules ? all_rules[*rules].label : city.rules));
  }
  lessons_->setVisible(std::ranges::any_of(
      page.cities, [this](const client::CityEntry& city) { return teaches(city); }));

  const QString none = session_.server().may_create
                           ? tr("No cities yet. Found one, or drop a city file here.")
                           : tr("No city here is open to you. Ask its owner for an invitation.");
  empty_->setText(search_->text().isEmpty() ? none : tr("No city has that name."));
  empty_->setVisible(count == 0);
  vacancy_->setVisible(session_.server().may_create && search_->text().isEmpty());
  const int last = offset_ + static_cast<int>(count);
  range_->setText(tr("%1–%2 of %3").arg(offset_ + 1).arg(last).arg(page.total));
  earlier_->setEnabled(offset_ > 0);
  later_->setEnabled(last < page.total);
  pager_->setVisible(page.total > kCitiesPerPage);
}

bool LobbyScreen::teaches(const client::CityEntry& city) const {
  const auto rules = index_by_name(session_.server().rules, city.rules);
  return rules && has_lessons(session_.server().rules[*rules]);
}

void LobbyScreen::show_lessons() {
  show_lesson_table(this, preferences_, session_, search_->text().simplified().toStdString());
}

CityTile* LobbyScreen::make_tile() {
  auto* tile = new CityTile;
  connect(tile, &CityTile::join_wanted, this,
          [this, tile](bool spectate) { emit join_wanted(tile->city().id, spectate, {}); });
  connect(tile, &CityTile::menu_wanted, this,
          [this, tile](QPoint at) { show_menu(tile->city(), at); });
  return tile;
}

void LobbyScreen::arrange_tiles() {
  const int columns = std::max(1, (width() - 2 * kLobbyMargin) / (CityTile::kWidth + kTileGap));
  int place = 0;
  std::vector<QWidget*> cells(tiles_.begin(), tiles_.end());
  cells.push_back(vacancy_);
  for (QWidget* tile : cells) {
    grid_->removeWidget(tile);
    grid_->addWidget(tile, place / columns, place % columns);
    ++place;
  }
}

void LobbyScreen::resizeEvent(QResizeEvent* /*event*/) { arrange_tiles(); }

void LobbyScreen::show_menu(const client::CityEntry& city, QPoint at) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(icon(Icon::Invite), tr("Invite…"), this,
                  [this, city] { show_invitation(this, session_, city); });
  menu->addAction(icon(Icon::Link), tr("Share as a link…"), this,
                  [this, city] { show_city_link(this, preferences_, session_, city); });
  if (teaches(city) && session_.server().may_create)
    menu->addAction(icon(Icon::People), tr("Copy for a class…"), this,
                    [this, city] { offer_group_copies(this, session_, city); });
  menu->addAction(icon(Icon::Rename), tr("Rename…"), this, [this, city] { offer_rename(city); });
  if (const auto rules = index_by_name(session_.server().rules, city.rules)) {
    for (const std::string& format : session_.server().rules[*rules].export_formats) {
      menu->addAction(
          icon(Icon::Export), plain_caption(tr("Export as .%1…").arg(to_qt(format))), this,
          [this, city, format] { export_city(this, preferences_, session_, city, format, [] {}); });
    }
  }
  menu->addSeparator();
  menu->addAction(icon(Icon::Delete, theme::kBad), tr("Delete…"), this,
                  [this, city] { offer_delete(city); });
  menu->popup(at);
}

void LobbyScreen::offer_new_city(const QString& path) {
  auto* sheet = new NewCitySheet(this, session_, preferences_);
  connect(sheet, &NewCitySheet::founded, this, [this](const client::CreatedCity& created) {
    emit join_wanted(created.city.id, false, to_qt(created.repairs));
  });
  if (!path.isEmpty()) sheet->use_file(path);
}

void LobbyScreen::offer_rename(const client::CityEntry& city) {
  auto* sheet = new Sheet(this, tr("Rename the city"), 420);
  auto* name = new QLineEdit(to_qt(city.name));
  name->setAccessibleName(tr("Name"));
  name->selectAll();
  sheet->body()->addWidget(name);
  sheet->add_cancel_button();
  sheet->add_main_button(tr("Rename"), [this, sheet, name, id = city.id] {
    session_.rename(id, name->text().simplified().toStdString(),
                    while_alive(sheet, [this, sheet](const Answer<client::Done>& done) {
                      if (!done) {
                        sheet->show_error(as_sentence(done.error().message));
                        return;
                      }
                      sheet->close();
                      fetch();
                    }));
  });
  sheet->present(name);
}

void LobbyScreen::offer_delete(const client::CityEntry& city) {
  const auto remove = [this, id = city.id] {
    session_.remove(id, while_alive(this, [this](const Answer<client::Done>& done) {
                      if (!done)
                        show_message(this, tr("Not deleted"), as_sentence(done.error().message));
                      fetch();
                    }));
  };
  confirm(this, tr("Delete the city?"),
          tr("“%1” will be gone for everyone. For a while, “Deleted cities” brings it back.")
              .arg(to_qt(city.name)),
          tr("Delete"), remove);
}

}  // namespace borough::desktop
