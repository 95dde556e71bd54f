#include "client/desktop/panels/inspector.hpp"

#include "client/desktop/ui/text.hpp"

namespace borough::desktop {

InspectorPanel::InspectorPanel() {
  QVBoxLayout* column = make_column({verdict_}, 12);
  column->insertLayout(0, make_column({title_, place_}, 2));
  column->addLayout(buttons_);
  column->addLayout(readings_);
  column->addStretch();
  setLayout(column);
}

void InspectorPanel::offer_tools(const std::vector<ToolSpec>& tools) {
  if (tools == offered_) return;
  offered_ = tools;
  clear_layout(buttons_);
  for (const ToolSpec& tool : tools) {
    const QString caption = tr("%1  %2").arg(to_qt(tool.label), money_text(tool.price));
    buttons_->addWidget(
        make_button(Icon::Layers, caption, [this, tool] { emit tool_chosen(tool); }));
  }
}

void InspectorPanel::show_inspection(TilePos pos, const Inspection& inspection) {
  title_->setText(to_qt(inspection.title));
  place_->setText(tr("Tile %1, %2").arg(pos.x).arg(pos.y));
  show_text(verdict_, as_sentence(inspection.verdict));
  if (inspection.readings == shown_) return;
  shown_ = inspection.readings;
  clear_layout(readings_);
  for (const auto& [label, value] : shown_) {
    QFrame* row = grouped(
        make_row({make_label(to_qt(label), "muted"), nullptr, make_label(to_qt(value), "strong")}));
    readings_->addWidget(row);
    // At once, or the panel would shrink for a frame.
    row->show();
  }
}

}  // namespace borough::desktop
