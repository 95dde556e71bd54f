#include "client/desktop/panels/guide.hpp"

#include <QCoreApplication>
#include <vector>

#include "client/desktop/panels/tabbed_pages.hpp"
#include "client/desktop/ui/sheet.hpp"

namespace borough::desktop {
namespace {

class Guide {
  Q_DECLARE_TR_FUNCTIONS(Guide)

 public:
  struct Tip {
    Icon picture{};
    QString heading{}, text{};
  };

  explicit Guide(const KeyMap& keys) : keys_(keys) {}

  static std::vector<Tip> first_city() {
    return {{Icon::Speed5, tr("1. Make power"),
             tr("Place a coal plant, well away from where people will live.")},
            {Icon::Home, tr("2. Lay out zones"),
             tr("Drag out some residential zones, and a few industrial ones. Shops can wait. You "
                "choose the land; the people do the building.")},
            {Icon::Link, tr("3. Join them up"),
             tr("Every zone needs a road beside it, and power. Zones that touch pass power on; "
                "wires carry it over gaps and roads.")},
            {Icon::Graphs, tr("4. Follow demand"),
             tr("The bars at the top show what is wanted. Zone more of whichever reaches furthest "
                "to the right.")}};
  }

  std::vector<Tip> looking() const {
    return {{Icon::FullScreen, tr("Pan"),
             tr("Drag with the right or middle button, swipe, click the minimap, or hold %1.")
                 .arg(named({"pan_up", "pan_left", "pan_down", "pan_right"}))},
            {Icon::RotateRight, tr("Zoom and rotate"),
             tr("Zoom with the wheel, a pinch or %1. Rotate with %2.")
                 .arg(named({"zoom_in", "zoom_out"}), named({"rotate_left", "rotate_right"}))},
            {Icon::Inspect, tr("Inspect"),
             tr("With no tool in hand, click anything to learn what it is and what keeps it from "
                "growing.")},
            {Icon::Layers, tr("Overlays"),
             tr("Press %1 to colour the map by power, air, land value and more.")
                 .arg(named({"next_overlay"}))}};
  }

  std::vector<Tip> building() const {
    return {
        {Icon::Rename, tr("Click or drag"),
         tr("Choose a tool below the city. Drag for a line or an area. The ghost shows the price, "
            "or in red why it cannot be built.")},
        {Icon::Close, tr("Cancel"),
         tr("Escape or a right click drops the drag, and then the tool.")},
        {Icon::Settings, tr("By keyboard"),
         tr("Move the cursor with %1, faster with Shift. %2 starts a drag, and again builds it.")
             .arg(named({"cursor_up", "cursor_left", "cursor_down", "cursor_right"}),
                  named({"use_tool"}))},
        {Icon::Place, tr("By touch"),
         tr("Tap to place. Hold, then slide, to paint a line or an area.")}};
  }

  std::vector<Tip> running() const {
    return {
        {Icon::Budget, keys_.hint("budget"),
         tr("Taxes come in once a year. High taxes slow growth, and underfunded roads crumble.")},
        {Icon::News, keys_.hint("news"),
         tr("The advisor says what the city lacks. Click an item's pin to go to the place.")},
        {Icon::Invite, tr("Play together"),
         tr("An invitation is a link. Builders share one city and one purse; spectators only "
            "watch.")},
        {Icon::Export, tr("No need to save"),
         tr("The server keeps every move. Export from the menu to have a city as a file.")}};
  }

  static QLayout* page_of(const std::vector<Tip>& tips) {
    QVBoxLayout* column = make_column({}, 16);
    for (const Tip& tip : tips) {
      QHBoxLayout* row = make_row({}, 14);
      row->addWidget(make_picture(icon(tip.picture, theme::kAccent), 26), 0, Qt::AlignTop);
      row->addLayout(
          make_column({make_label(tip.heading, "strong"), make_paragraph(tip.text, "muted")}, 3),
          1);
      column->addLayout(row);
    }
    column->addStretch();
    return column;
  }

  static void show(QWidget* screen, const KeyMap& keys, GuideFor place) {
    const Guide guide(keys);
    auto* pages = new TabbedPages;
    if (place == GuideFor::City) pages->add(tr("Your first city"), page_of(first_city()));
    pages->add(tr("Looking around"), page_of(guide.looking()));
    pages->add(tr("Building"), page_of(guide.building()));
    if (place == GuideFor::City) pages->add(tr("Running a city"), page_of(guide.running()));
    auto* sheet = new Sheet(screen, tr("How to play"), 620);
    sheet->body()->addWidget(pages);
    sheet->add_main_button(tr("Got it"), [sheet] { sheet->close(); });
    sheet->present();
  }

 private:
  QString named(QStringList ids) const {
    for (QString& id : ids) id = keys_.key_text(id);
    return ids.join(tr(", "));
  }

  const KeyMap& keys_;
};

}  // namespace

void show_guide(QWidget* screen, const KeyMap& keys, GuideFor place) {
  Guide::show(screen, keys, place);
}

}  // namespace borough::desktop
