#include "client/desktop/game/status_cards.hpp"

namespace borough::desktop {

ConnectionBanner::ConnectionBanner(QWidget* parent, const Callback& leave) : Card(parent) {
  setAccessibleName(tr("Connection"));
  QHBoxLayout* row = make_row(
      {make_picture(icon(Icon::Warning, theme::kBad), 24), make_button(tr("Leave"), leave)}, 12);
  row->insertLayout(1, make_column({title_, cause_}, 2), 1);
  fill(this, row, 12);
  setFixedWidth(460);
  hide();
}

void ConnectionBanner::show_state(const client::Session& session, bool in_public) {
  const bool trying = session.state() == client::ConnectionState::Reconnecting;
  title_->setText(trying ? tr("Connection lost. Reconnecting…") : tr("Connection lost"));
  show_text(cause_, in_public ? QString() : as_sentence(session.failure().message));
  setVisible(session.state() != client::ConnectionState::Connected);
}

StreamCaption::StreamCaption(QWidget* parent, const QString& city_name) : Card(parent) {
  fill(this, make_column({new ElidedLabel(city_name, "title"), figures_}, 2), 12);
  hide();
}

void StreamCaption::show_figures(const Figures& figures) {
  figures_->setText(tr("%1 · %2 people").arg(figures.text("month"), figures.text("population")));
}

}  // namespace borough::desktop
