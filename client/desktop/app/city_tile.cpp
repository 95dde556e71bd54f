#include "client/desktop/app/city_tile.hpp"

#include "client/desktop/game/minimap.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {

CityTile::CityTile()
    : play_(make_button(
          Icon::Play, tr("Play"), [this] { emit join_wanted(false); }, "primary")),
      watch_(make_button(Icon::Watch, tr("Watch"), [this] { emit join_wanted(true); })),
      more_(make_icon_button(Icon::More, {}, [this] {
        emit menu_wanted(more_->mapToGlobal(more_->rect().bottomLeft()));
      })) {
  set_look(this, "card");
  setFixedWidth(kWidth);
  picture_->setFixedSize(kWidth - 42, (kWidth - 42) / 2);
  QVBoxLayout* column = make_column({framed(make_row({picture_}), "well", 8)}, 3);
  column->addSpacing(7);
  for (QLabel* line : {name_, figures_, visitors_}) column->addWidget(line);
  column->addSpacing(7);
  column->addLayout(make_row({play_, watch_, more_}));
  fill(this, column, 12);
}

void CityTile::show_city(const client::CityEntry& city, const QString& rules) {
  if (city.thumbnail != city_.thumbnail)
    picture_->setPixmap(
        diamond_picture(view::flat_map(city.thumbnail), picture_->size(), devicePixelRatioF(), 0));
  city_ = city;
  const QString name = to_qt(city.name);
  setAccessibleName(name);
  name_->setText(name);
  name_->setToolTip(plain_tooltip(name));
  figures_->setText(
      tr("%1 · %2 people · %3").arg(rules, count_text(city.population), month_text(city.month)));
  visitors_->setText(who_is_in());
  visitors_->setToolTip(plain_tooltip(visitors_->text()));
  set_look(visitors_, city.visitor_count > 0 ? "good" : "muted");
  play_->setHidden(city.role < client::Role::Builder);
  play_->setAccessibleName(tr("Play %1").arg(name));
  watch_->setAccessibleName(tr("Watch %1").arg(name));
  more_->setHidden(city.role < client::Role::Owner);
  set_name(more_, tr("More for %1").arg(name));
}

QString CityTile::who_is_in() const {
  if (city_.visitor_count == 0) return tr("Nobody is in now");
  QStringList names;
  for (const client::Visitor& visitor : city_.visitors) names << to_qt(visitor.name);
  const qsizetype unnamed = city_.visitor_count - names.size();
  if (unnamed > 0) names << tr("%1 more").arg(unnamed);
  return tr("In now: %1").arg(names.join(tr(", ")));
}

void CityTile::mouseDoubleClickEvent(QMouseEvent* /*event*/) { emit join_wanted(false); }

}  // namespace borough::desktop
