#pragma once

#include <cstdint>
#include <vector>

#include "client/desktop/ui/widgets.hpp"
#include "core/city/description.hpp"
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
  void forget_notes();
  // Who last built there or cleared it, or nothing.
  void show_last_change(const QString& text) { show_text(last_change_, text); }
  // A button for each.
  void offer_tools(const std::vector<ToolSpec>& tools);

 signals:
  void tool_chosen(const borough::ToolSpec& tool);
  void worker_chosen(std::uint32_t id);

 private:
  void show_readings(const std::vector<Reading>& readings);
  void show_workers(const std::vector<WorkerEntry>& workers);

  QLabel* title_ = make_paragraph({}, "heading");
  QLabel* place_ = make_label({}, "caption");
  QLabel* last_change_ = make_paragraph({}, "muted");
  QLabel* verdict_ = make_paragraph({}, "note");
  QVBoxLayout* readings_ = make_column({}, 8);
  QVBoxLayout* buttons_ = make_column({}, 6);
  QLabel* workers_caption_ = make_label(tr("FOLLOW SOMEONE"), "caption");
  QVBoxLayout* workers_ = make_column({}, 0);
  QLabel* notes_caption_ = make_label(tr("THE DAY SO FAR"), "caption");
  QVBoxLayout* notes_ = make_column({}, 6);
  QString last_noted_;
  std::vector<WorkerEntry> listed_;
  std::vector<Reading> shown_;
  std::vector<ToolSpec> offered_;
};

}  // namespace borough::desktop
