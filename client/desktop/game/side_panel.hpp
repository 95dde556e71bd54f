#pragma once

#include <QHash>
#include <QTimer>
#include <optional>
#include <vector>

#include "client/desktop/game/findings.hpp"
#include "client/desktop/game/followed.hpp"
#include "client/desktop/panels/figure_panel.hpp"
#include "client/desktop/panels/graph_panel.hpp"
#include "client/desktop/panels/inspector.hpp"
#include "client/desktop/panels/ledger.hpp"
#include "client/desktop/panels/lessons.hpp"
#include "client/desktop/panels/news.hpp"
#include "client/desktop/panels/traffic_panel.hpp"
#include "client/desktop/ui/key_map.hpp"
#include "client/session/session.hpp"

namespace borough::desktop {

// The card at the right, which shows one page at a time and keeps it up to date. A page has the
// id of the binding that opens it.
class SidePanel : public Card {
  Q_OBJECT

 public:
  SidePanel(client::Session& session, const client::Replica& city, bool may_change,
            const KeyMap& keys, QWidget* parent);

  void show_inspection(const Inspection& inspection);
  void add_page(const QString& id, QWidget* page);
  // Empty while closed.
  const QString& page() const { return page_; }
  void open(const QString& page);
  void inspect(TilePos tile, std::optional<std::uint32_t> vehicle = {});
  std::optional<TilePos> inspected() const;
  const Findings& findings() const { return findings_; }
  NewsPanel& news() { return *news_; }

  void show_figures();
  // Asks the server again for what is not streamed.
  void refetch();
  int wanted_height() const;

 signals:
  void page_changed();
  void resize_wanted();
  void followed_changed(const borough::desktop::Followed& followed);
  void following_worker(bool begun);
  void findings_changed();
  void remedy_chosen(const borough::Remedy& remedy);
  void place_chosen(borough::TilePos place);
  void setting_changed(const borough::SetCommand& command);
  void action_chosen(const borough::ActionSpec& action);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  // A tile, unless it is one of the others.
  struct Subject {
    TilePos tile{};
    std::optional<std::uint32_t> vehicle{}, worker{};
    bool operator==(const Subject&) const = default;
  };

  void set_subject(const Subject& subject);
  void fetch_inspection();
  void offer_remedies(const Inspection& inspection);
  void fetch_traffic();
  void point_out(Findings findings);
  FigurePanel* add_figure_page(const QString& id, bool may_change);
  void fetch_ledger();
  void fetch_last_change();

  client::Session& session_;
  const client::Replica& city_;
  const KeyMap& keys_;
  QLabel* title_ = make_label({}, "heading");
  QVBoxLayout* stack_ = make_column({});
  QScrollArea* scroller_ = make_scrolling(stack_);
  QHash<QString, QWidget*> pages_;
  QString page_;
  GraphPanel* graphs_ = new GraphPanel;
  NewsPanel* news_ = new NewsPanel;
  InspectorPanel* inspector_ = new InspectorPanel;
  LessonsPanel* lessons_ = new LessonsPanel(city_.rules);
  TrafficPanel* traffic_ = new TrafficPanel(city_.rules);
  Findings findings_;
  LedgerPanel* ledger_ = new LedgerPanel;
  std::optional<std::int64_t> ledger_step_;  // When it was last asked for.
  Subject subject_;
  QTimer next_look_;                                  // At a worker, who is soon somewhere else.
  std::optional<std::pair<TilePos, TileId>> traced_;  // Whose last change is shown.
  bool may_change_;
};

}  // namespace borough::desktop
