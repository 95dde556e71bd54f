#pragma once

#include <QLineEdit>
#include <QTextEdit>
#include <set>

#include "client/desktop/game/company_layer.hpp"
#include "client/desktop/game/owner_sheets.hpp"
#include "client/desktop/ui/widgets.hpp"

namespace borough::desktop {

// Who is here, the plan markers and the chat.
class PeoplePanel : public QWidget {
  Q_OBJECT

 public:
  // The owner's sheets open over `screen`.
  PeoplePanel(Connection& connection, CompanyLayer& layer, QWidget* screen);

  void start_typing() { line_->setFocus(); }

 signals:
  void place_chosen(borough::TilePos place);
  void refused(const QString& why);
  void arrived(const borough::client::Person& person);
  void revert_wanted(const borough::client::Person& person);

 private:
  void show_changes(const client::CompanyChanges& changes);
  void show_people();
  void note_arrivals(bool is_first_list);
  void show_markers();
  void show_line(const client::Post& line);
  QWidget* row_for(const client::Person& person);
  void send();
  client::Reply<client::Done> report_refusal();
  OfferRevert offer_revert();

  client::Session& session_;
  CompanyLayer& layer_;
  QWidget* screen_;
  QLabel* terms_ = make_paragraph({}, "note");
  QVBoxLayout* people_ = make_column({}, 0);
  QVBoxLayout* markers_ = make_column({}, 0);
  QTextEdit* chat_ = new QTextEdit;
  QLineEdit* line_;
  std::set<client::PlayerId> met_;
};

// The oldest open vote, over the map.
class VoteCard : public Card {
  Q_OBJECT

 public:
  VoteCard(Connection& connection, QWidget* parent);

 signals:
  void place_chosen(borough::TilePos place);
  void refused(const QString& why);
  void changed();

 private:
  void show_vote();
  void cast(bool aye);

  client::Session& session_;
  client::Proposal shown_;
  QLabel* question_ = make_paragraph({}, "strong");
  QLabel* count_ = make_label({}, "muted");
  QPushButton* aye_ = make_button(tr("Approve"), [this] { cast(true); }, "primary");
  QPushButton* no_ = make_button(tr("Reject"), [this] { cast(false); });
};

}  // namespace borough::desktop
