#include "client/desktop/panels/welcome_card.hpp"

namespace borough::desktop {

WelcomeCard::WelcomeCard() {
  setAccessibleName(tr("Welcome"));
  QToolButton* close = make_icon_button(Icon::Close, tr("Hide the welcome"), [this] {
    hide();
    emit dismissed();
  });
  close->setIconSize({12, 12});
  QVBoxLayout* column = make_column(
      {make_paragraph(tr("This city is yours to try things on. Drag to look around, scroll to "
                         "zoom, and click a building to learn how it is doing."),
                      "muted"),
       make_button(
           Icon::Flag, tr("Take the lessons"), [this] { emit lessons_wanted(); }, "primary"),
       make_button(Icon::Plus, tr("Found a city"), [this] { emit founding_wanted(); })});
  column->insertLayout(0, make_row({make_label(tr("New to Borough?"), "heading"), nullptr, close}));
  fill(this, column, 12);
  hide();
}

}  // namespace borough::desktop
