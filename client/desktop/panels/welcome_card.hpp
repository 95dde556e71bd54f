#pragma once

#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// For a newcomer who has come straight into a grown city, and so has not seen the start screen.
class WelcomeCard : public Card {
  Q_OBJECT

 public:
  WelcomeCard();

 signals:
  void lessons_wanted();
  void founding_wanted();
  void dismissed();
};

}  // namespace borough::desktop
