#pragma once

#include <QTimer>

#include "client/desktop/ui/widgets.hpp"
#include "core/city/reports.hpp"

namespace borough::desktop {

inline bool is_advice(const Notice& notice) {
  return notice.kind == NoticeKind::Advice || notice.kind == NoticeKind::Warning;
}

// The advisor's last word on top, then everything that has happened, newest first.
class NewsPanel : public QWidget {
  Q_OBJECT

 public:
  NewsPanel();
  void add(const Notice& notice);
  void clear();

 signals:
  void place_chosen(borough::TilePos place);

 private:
  QLabel* advice_ = make_paragraph({}, "note");
  QLabel* no_news_ = make_label(tr("No news yet."), "muted");
  QVBoxLayout* items_ = make_column({}, 10);
};

// A passing message over the city. A graver one is not pushed aside by a lighter.
class Toast : public Card {
  Q_OBJECT

 public:
  explicit Toast(QWidget* parent);
  // False if it was not shown.
  bool announce(const Notice& notice);
  // The answer to something that the player did, which always shows.
  void tell(Icon picture, const QColor& colour, const QString& text);

 signals:
  void place_chosen(borough::TilePos place);
  void changed();

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void present(const QIcon& picture, const QString& text, std::optional<TilePos> where);

  QLabel* picture_ = make_picture({}, 20);
  QLabel* text_ = make_paragraph({}, "strong");
  QToolButton* go_;
  TilePos place_;
  NoticeKind gravity_{};
  QTimer lifetime_;
};

}  // namespace borough::desktop
