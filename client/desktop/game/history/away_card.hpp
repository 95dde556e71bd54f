#pragma once

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// Tells a returning builder what has happened meanwhile, if anything has.
class AwayCard : public Card {
  Q_OBJECT

 public:
  AwayCard(client::Session& session, QWidget* parent);

 signals:
  void history_wanted(borough::client::Moment moment);
  void rollback_wanted(const borough::client::Mark& builders_left);

 private:
  void show_absence(const client::Absence& absence, const client::Replica& city, bool is_owner);
};

}  // namespace borough::desktop
