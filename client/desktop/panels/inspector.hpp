#pragma once

#include <cstdint>
#include <vector>

#include "client/desktop/panels/reading_list.hpp"
#include "client/desktop/ui/widgets.hpp"
#include "core/city/reports.hpp"

namespace borough::desktop {

// What one tile, vehicle or worker is, its figures, and what holds it back.
class InspectorPanel : public QWidget {
  Q_OBJECT

 public:
  InspectorPanel();
  void show_inspection(TilePos pos, const Inspection& inspection);
  // Adds to the day of the worker who is shown, unless it is what they were already doing.
  void note(const QString& time, const QString& doing);
  // For another subject.
  void begin_anew();
  // Who last built there or cleared it, or nothing.
  void show_last_change(const QString& text) { show_text(last_change_, text); }
  // A button for each.
  void offer(const std::vector<Remedy>& remedies, bool first_is_advised);

 signals:
  void remedy_chosen(const borough::Remedy& remedy);
  void place_chosen(borough::TilePos place);
  void worker_chosen(std::uint32_t id);

 private:
  void show_workers(const std::vector<WorkerEntry>& workers);

  QLabel* title_ = make_paragraph({}, "heading");
  QLabel* place_ = make_label({}, "caption");
  QLabel* last_change_ = make_paragraph({}, "muted");
  QLabel* verdict_ = make_paragraph({}, "note");
  QVBoxLayout* remedies_ = make_column({}, 6);
  QFrame* people_ = nullptr;
  QVBoxLayout* worker_buttons_ = make_column({}, 0);
  QPushButton* everyone_ = nullptr;
  ReadingList* readings_ = new ReadingList;
  QLabel* notes_caption_ = make_label(tr("THE DAY SO FAR"), "caption");
  QVBoxLayout* notes_ = make_column({}, 6);
  QString last_noted_;
  std::vector<WorkerEntry> workers_;
  std::vector<Remedy> offered_;
  bool lists_everyone_ = false;
};

}  // namespace borough::desktop
