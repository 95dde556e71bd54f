#pragma once

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/widgets.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// Shown while the connection is down.
class ConnectionBanner : public Card {
  Q_OBJECT

 public:
  ConnectionBanner(QWidget* parent, const Callback& leave);
  // The cause names the server's address, which is left out while others may be looking.
  void show_state(const client::Session& session, bool in_public);

 private:
  QLabel* title_ = make_label({}, "bad");
  QLabel* cause_ = make_paragraph({}, "muted");
};

// All that the stream view says about the city.
class StreamCaption : public Card {
  Q_OBJECT

 public:
  StreamCaption(QWidget* parent, const QString& city_name);
  void show_figures(const Figures& figures);

 private:
  QLabel* figures_ = make_label({}, "muted");
};

}  // namespace borough::desktop
