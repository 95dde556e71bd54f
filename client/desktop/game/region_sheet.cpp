#include "client/desktop/game/region_sheet.hpp"

#include <QLineEdit>
#include <algorithm>
#include <optional>
#include <utility>

#include "client/desktop/game/connection.hpp"
#include "client/desktop/game/region_map.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"

namespace borough::desktop {
namespace {

using client::Border;
using client::CityEntry;

class NeighbourSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(NeighbourSheet)

 public:
  NeighbourSheet(QWidget* screen, client::Session& session, Side side, Callback linked)
      : Sheet(screen, tr("A neighbour to the %1").arg(edge_text(side).toLower()), 480),
        session_(session),
        side_(side),
        linked_(std::move(linked)) {
    search_->setAccessibleName(tr("Search cities"));
    search_->setPlaceholderText(tr("Search by name"));
    search_->setMaxLength(session.server().limits.name_characters);
    QVBoxLayout* content = make_column({nullptr});
    content->insertLayout(0, rows_);
    QScrollArea* list = make_scrolling(content);
    list->setFixedHeight(240);
    body()->addWidget(make_paragraph(
        tr("A city of your own is linked at once. Another owner must accept your offer."),
        "muted"));
    body()->addWidget(search_);
    body()->addWidget(list);
    add_cancel_button();
    connect(search_, &QLineEdit::textChanged, this, [this] { fetch(); });
    fetch();
    present(search_);
  }

 private:
  void fetch() {
    session_.list({.search = search_->text().toStdString()},
                  while_alive(this, [this](const Answer<client::LobbyPage>& page) {
                    if (page)
                      show_cities(page->cities);
                    else
                      show_error(as_sentence(page.error().message));
                  }));
  }

  void show_cities(const std::vector<CityEntry>& cities) {
    clear_layout(rows_);
    for (const CityEntry& city : cities) {
      if (city.rules != session_.entry().rules || city.id == session_.entry().id) continue;
      const bool ours = city.role == client::Role::Owner;
      QPushButton* choose =
          make_button(ours ? tr("Link") : tr("Offer"), [this, id = city.id] { link_to(id); });
      choose->setAccessibleName(tr("Link to %1").arg(to_qt(city.name)));
      rows_->addWidget(grouped(make_row(
          {new ElidedLabel(to_qt(city.name), "strong"), nullptr,
           make_label(tr("%1 people").arg(count_text(city.population)), "muted"), choose})));
    }
    if (rows_->count() == 0)
      rows_->addWidget(make_paragraph(tr("You can see no other %1 city. Start one in the list of "
                                         "cities, or ask a friend for an invitation to theirs.")
                                          .arg(to_qt(session_.city()->rules.label))));
  }

  void link_to(const std::string& id) {
    session_.link_to({}, id, side_, while_alive(this, [this](const Answer<client::Region>& region) {
                       if (!region) {
                         show_error(as_sentence(region.error().message));
                         return;
                       }
                       linked_();
                       close();
                     }));
  }

  client::Session& session_;
  Side side_;
  Callback linked_;
  QLineEdit* search_ = new QLineEdit;
  QVBoxLayout* rows_ = make_column({}, 4);
};

class RegionSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(RegionSheet)

 public:
  RegionSheet(QWidget* screen, client::Session& session,
              std::function<void(const std::string&)> travel)
      : Sheet(screen, tr("Region"), 1700), session_(session), travel_(std::move(travel)) {
    QVBoxLayout* content = make_column({nullptr});
    content->insertLayout(0, cards_);
    QScrollArea* list = make_scrolling(content);
    list->setFixedWidth(256);
    QHBoxLayout* row = make_row({map_, list}, 14);
    row->setStretch(0, 1);
    body()->addLayout(row);

    connect(map_, &RegionMap::city_chosen, this, [this](const std::string& id) { go_to(id); });
    connect(map_, &RegionMap::edge_chosen, this, [this, screen](Side side) {
      new NeighbourSheet(screen, session_, side, while_alive(this, [this] { fetch(true); }));
    });
    constexpr int kRefreshesPerPicture = 20;
    connect(&refresh_, &QTimer::timeout, this, [this] {
      if (unanswered_ == 0) fetch(++refreshes_ % kRefreshesPerPicture == 0);
    });
    refresh_.start(std::chrono::seconds(1));
    fetch(true);
    present();
  }

 private:
  // The figures of a link change all the time, and its buttons must stay under the pointer.
  struct Readout {
    Border border;
    QLabel *out, *in, *wages, *paid, *hint;
  };

  void fetch(bool with_pictures) {
    ++unanswered_;
    session_.region({}, with_pictures,
                    while_alive(this, [=, this](const Answer<client::Region>& region) {
                      --unanswered_;
                      if (!region) {
                        show_error(as_sentence(region.error().message));
                        return;
                      }
                      if (!with_pictures && region->cities.size() > region_.cities.size())
                        fetch(true);
                      region_ = *region;
                      map_->show_region(region_);
                      show_borders();
                    }));
  }

  const CityEntry& here() const { return region_.cities.front(); }
  bool owns() const { return here().role == client::Role::Owner; }

  void go_to(const std::string& id) {
    const CityEntry& city = region_.city(id);
    if (city.role == client::Role::None) {
      show_error(tr("%1 is private. Ask its owner for an invitation.").arg(to_qt(city.name)));
      return;
    }
    if (id != here().id) travel_(id);
    close();
  }

  void show_borders() {
    std::vector<Border> consents;
    for (const Border& border : region_.borders)
      if (border.city == here().id || (border.neighbour == here().id && !border.agreed))
        consents.push_back({border.city, border.side, border.neighbour, border.agreed});
    if (std::exchange(listed_, consents) != consents) list_borders(consents);
    for (const Readout& readout : readouts_) show_flows(readout);
  }

  void list_borders(const std::vector<Border>& consents) {
    readouts_.clear();
    clear_layout(cards_);
    for (const Border& border : consents)
      cards_->addWidget(framed(border.agreed ? link_card(border) : offer_card(border), "well", 12));
    const QString next_step = owns() ? tr("Choose an edge, and lead a road or a railway to it.")
                                     : tr("Only this city's owner can link it to another.");
    cards_->addWidget(make_paragraph(
        std::ranges::none_of(consents, &Border::agreed)
            ? tr("Linked cities share their workers. Those with no job here commute next door, "
                 "and bring their wages home. %1")
                  .arg(next_step)
            : tr("Click a city to go there."),
        "muted"));
  }

  QVBoxLayout* headed(Side side, const std::string& city) const {
    QVBoxLayout* card = make_column({}, 6);
    card->addLayout(make_row({new ElidedLabel(to_qt(region_.city(city).name), "heading"), nullptr,
                              make_label(edge_text(side), "caption")}));
    return card;
  }

  QVBoxLayout* link_card(const Border& border) {
    QVBoxLayout* card = headed(border.side, border.neighbour);
    const auto add_figure = [card](const QString& label) {
      QLabel* value = make_label({}, "strong");
      value->setAccessibleDescription(label);
      card->addLayout(make_row({make_label(label, "muted"), nullptr, value}));
      return value;
    };
    readouts_.push_back({border, add_figure(tr("Ours working there")),
                         add_figure(tr("Theirs working here")),
                         add_figure(tr("Wages earned there")), add_figure(tr("Wages paid here")),
                         make_paragraph({}, "note")});
    card->addWidget(readouts_.back().hint);
    if (!owns()) return card;
    const QString name = to_qt(region_.city(border.neighbour).name);
    QPushButton* end = make_button(tr("Unlink…"), [this, name, id = border.neighbour] {
      confirm(parentWidget(), tr("Unlink %1?").arg(name),
              tr("All commuters go home, and linking again needs both owners."), tr("Unlink"),
              while_alive(this, [this, id] { session_.unlink({}, id, then_refresh()); }));
    });
    end->setAccessibleName(tr("Unlink %1").arg(name));
    card->addLayout(make_row({nullptr, end}));
    return card;
  }

  QVBoxLayout* offer_card(const Border& offer) {
    const bool ours = offer.city == here().id;
    const std::string other = ours ? offer.neighbour : offer.city;
    QVBoxLayout* card = headed(ours ? offer.side : opposite(offer.side), other);
    card->addWidget(ours ? make_paragraph(tr("Its owner has yet to accept your offer."), "muted")
                         : make_paragraph(tr("Its owner offers you a link."), "accent"));
    QHBoxLayout* buttons =
        make_row({nullptr, make_button(ours ? tr("Withdraw") : tr("Decline"), [this, other] {
                    session_.unlink({}, other, then_refresh());
                  })});
    if (!ours)
      buttons->addWidget(make_button(
          tr("Accept"),
          [this, other] { session_.link_to({}, other, std::nullopt, then_refresh()); }, "primary"));
    card->addLayout(buttons);
    return card;
  }

  client::Reply<client::Region> then_refresh() {
    return while_alive(this, [this](const Answer<client::Region>& changed) {
      show_error(changed ? QString() : as_sentence(changed.error().message));
      fetch(true);
    });
  }

  void show_flows(const Readout& readout) const {
    const Border* theirs = region_.facing(readout.border);
    const Border* ours = theirs != nullptr ? region_.facing(*theirs) : nullptr;
    if (ours == nullptr) return;
    readout.out->setText(count_text(ours->flow.value_or(BorderFlow{}).commuters));
    readout.in->setText(count_text(theirs->flow.value_or(BorderFlow{}).commuters));
    readout.wages->setText(money_text(ours->flow.value_or(BorderFlow{}).wages));
    readout.paid->setText(money_text(theirs->flow.value_or(BorderFlow{}).wages));
    const QString hint = obstacle_at(*ours);
    show_text(readout.hint, hint.isEmpty() ? obstacle_at(*theirs) : hint);
  }

  QString obstacle_at(const Border& border) const {
    const QString name = to_qt(region_.city(border.city).name);
    if (!border.flow) return tr("Nobody crosses until %1 is running.").arg(name);
    if (border.flow->gates > 0) return {};
    return tr("No road or railway reaches the %1 edge of %2.")
        .arg(edge_text(border.side).toLower(), name);
  }

  client::Session& session_;
  std::function<void(const std::string&)> travel_;
  client::Region region_;
  RegionMap* map_ = new RegionMap;
  QVBoxLayout* cards_ = make_column({}, 10);
  std::optional<std::vector<Border>> listed_;
  std::vector<Readout> readouts_;
  QTimer refresh_;
  int refreshes_ = 0, unanswered_ = 0;
};

}  // namespace

void show_region(QWidget* screen, client::Session& session,
                 std::function<void(const std::string&)> travel) {
  new RegionSheet(screen, session, std::move(travel));
}

}  // namespace borough::desktop
