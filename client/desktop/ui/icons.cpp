#include "client/desktop/ui/icons.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <utility>

namespace borough::desktop {
namespace {

// SVG paths on a 24 x 24 grid.
const char* outline_of(Icon which) {
  switch (which) {
    case Icon::Advice: return "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4";
    case Icon::Back: return "M20 12H5M11 6l-6 6 6 6";
    case Icon::Budget:
      return "M12 3v18M16.5 7.5C15 4.5 7.5 5 7.5 8.7c0 4.3 9 2.3 9 6.6c0 3.7-7.5 4.2-9.3 1";
    case Icon::Close: return "M6 6l12 12M18 6L6 18";
    case Icon::Copy: return "M9 9h11v11H9zM5 15H4V4h11v1";
    case Icon::Delete: return "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
    case Icon::Disaster:
      return "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5c0 2 1 3 2 3c-1-4-.5-7 1.5-10z";
    case Icon::Evaluation:
      return "M12 3l2.7 6 6.3.6-4.8 4.4 1.4 6.4L12 17l-5.6 3.4L7.8 14 3 9.6 9.3 9z";
    case Icon::Export: return "M12 4v11M7 10l5 5 5-5M4 17v3h16v-3";
    case Icon::Flag: return "M6 21V4h13l-3 4.5 3 4.5H6";
    case Icon::Folder: return "M3 19V5h6l2 3h10v11z";
    case Icon::FullScreen: return "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
    case Icon::Graphs: return "M4 4v16h16M8 15l3.5-5 3.5 3 5-7";
    case Icon::Guide:
      return "M12 3a9 9 0 0 0 0 18a9 9 0 0 0 0-18M9.5 9.5c0-3.3 5-3.3 5 0c0 2-2.5 2-2.5 4M12 "
             "16.7v.1";
    case Icon::History: return "M4 12a8.5 8.5 0 1 0 2.5-6L4 8.5M4 4v4.5h4.5M12.5 7.5V12l3 2";
    case Icon::Home: return "M3 12l9-8 9 8M6 10v10h12V10M12 20v-5";
    case Icon::Inspect: return "M10.5 4a6.5 6.5 0 0 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21";
    case Icon::Invite:
      return "M9 4a4 4 0 0 0 0 8a4 4 0 0 0 0-8M2.5 20c1-6 12-6 13 0M19 7v6M16 10h6";
    case Icon::Layers: return "M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5";
    case Icon::Ledger: return "M5 3h14v18H5zM5 8h14M13 8v13M8 12h2M8 16h2";
    case Icon::Link:
      return "M9 15l6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1";
    case Icon::Menu: return "M4 7h16M4 12h16M4 17h16";
    case Icon::Minus: return "M5 12h14";
    case Icon::More: return "M4.5 11.5h1v1h-1zM11.5 11.5h1v1h-1zM18.5 11.5h1v1h-1z";
    case Icon::News: return "M4 5h16v14H4zM8 9h8M8 12.5h8M8 16h4";
    case Icon::NextMonth: return "M6 6l9 6-9 6zM18.5 6v12";
    case Icon::Pause: return "M7.5 6h1.5v12H7.5zM15 6h1.5v12H15z";
    case Icon::People:
      return "M9 5a3.5 3.5 0 0 0 0 7a3.5 3.5 0 0 0 0-7M3 20c.5-6 11.5-6 12 0M16 5.5c3.5 1 3.5 5 0 "
             "6M18 15c2 1 3 3 3 5";
    case Icon::Picture: return "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9v.1";
    case Icon::Place:
      return "M12 21c-4-4-7-7-7-11a7 7 0 0 1 14 0c0 4-3 7-7 11zM12 8a2 2 0 0 0 0 4a2 2 0 0 0 0-4";
    case Icon::Play: return "M8 6l10 6-10 6z";
    case Icon::Plus: return "M5 12h14M12 5v14";
    case Icon::Redo: return "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14";
    case Icon::Region: return "M12 4l10 8-10 8-10-8zM7 8l10 8M17 8L7 16";
    case Icon::Rename: return "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4";
    case Icon::RotateLeft: return "M4 5v5h5M4.5 10a8 8 0 1 1 1 6.5";
    case Icon::RotateRight: return "M20 5v5h-5M19.5 10a8 8 0 1 0-1 6.5";
    case Icon::Rulebook: return "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14";
    case Icon::Settings:
      return "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5M9.5 "
             "14.5a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5";
    case Icon::Sound:
      return "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9.5c1.3 1.5 1.3 3.5 0 5M18.5 7c2.6 3 2.6 7 0 10";
    case Icon::Speed2: return "M6.5 7l5 5-5 5M12.5 7l5 5-5 5";
    case Icon::Speed3: return "M4 7l5 5-5 5M9.5 7l5 5-5 5M15 7l5 5-5 5";
    case Icon::Speed4: return "M3.5 7l8 5-8 5zM13 7l8 5-8 5z";
    case Icon::Speed5: return "M13.5 3L5 13.5h6L10.5 21 19 10.5h-6z";
    case Icon::Stream: return "M3 5h18v12H3zM8 21h8M10.5 8.5l4 2.5-4 2.5z";
    case Icon::Tick: return "M4.5 12.5l5 5 10-11";
    case Icon::Tour: return "M3 7h12v10H3zM15 11l6-3.5v9L15 13";
    case Icon::Traffic:
      return "M4 17v-5l2.5-6h11l2.5 6v5zM4 12h16M6.5 17v2.5M17.5 17v2.5M7.5 14.5h.1M16.4 14.5h.1";
    case Icon::Undo: return "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10";
    case Icon::Warning: return "M12 4l9.5 16h-19zM12 10.5v4M12 17.2v.1";
    case Icon::Watch:
      return "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5";
  }
  std::unreachable();
}

// Draws SVG in which "currentColor" follows the state of the button.
class SvgIconEngine : public QIconEngine {
 public:
  SvgIconEngine(QString drawing, QColor colour) : drawing_(std::move(drawing)), colour_(colour) {}

  QIconEngine* clone() const override { return new SvgIconEngine(drawing_, colour_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    const qreal density = painter->device()->devicePixelRatio();
    painter->drawPixmap(rect, pixmap(rect.size() * density, mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    if (size.isEmpty()) return {};
    QColor colour = state == QIcon::On ? theme::kAccent : colour_;
    if (mode == QIcon::Disabled) colour = colour.darker(170);
    const QString svg = QString("<svg viewBox='0 0 24 24'>%1</svg>")
                            .arg(drawing_)
                            .replace("currentColor", colour.name());
    const QString key = svg + QString::number(size.width());
    QPixmap drawn;
    if (QPixmapCache::find(key, &drawn)) return drawn;

    drawn = QPixmap(size);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    QSvgRenderer(svg.toUtf8()).render(&painter);
    painter.end();
    QPixmapCache::insert(key, drawn);
    return drawn;
  }

 private:
  QString drawing_;
  QColor colour_;
};

}  // namespace

QIcon icon(Icon which, QColor colour) {
  return QIcon(
      new SvgIconEngine(QString("<path d='%1' fill='none' stroke='currentColor' stroke-width='1.9' "
                                "stroke-linecap='round' stroke-linejoin='round'/>")
                            .arg(outline_of(which)),
                        colour));
}

QIcon application_icon() { return QIcon(":/borough.svg"); }

}  // namespace borough::desktop
