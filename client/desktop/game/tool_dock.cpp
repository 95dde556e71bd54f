#include "client/desktop/game/tool_dock.hpp"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {
namespace {

constexpr int kToolPictureSide = 44;
constexpr int kDockLineHeight = 15;
// A narrow button has no room for its name, and is shorter by that line.
constexpr int kNarrowestDockButton = 52, kNarrowestWithName = 72, kWidestDockButton = 84;
constexpr int kDockPadding = 6;

}  // namespace

DockButton::DockButton(std::optional<ToolSpec> tool, const KeyMap& keys)
    : tool_(std::move(tool)),
      keys_(keys),
      binding_(tool_ ? KeyMap::tool_binding(*tool_) : "inspect") {
  setCheckable(true);
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  connect(&keys, &KeyMap::changed, this, &DockButton::relabel);
  relabel();
}

void DockButton::relabel() {
  QStringList lines{keys_.hint(binding_)};
  if (tool_) {
    lines << money_text(tool_->price);
    if (tool_->price_over_water > tool_->price)
      lines.back() += tr(", or %1 over water").arg(money_text(tool_->price_over_water));
    if (tool_->drag == DragShape::Line) lines << tr("Drag for a line");
    if (tool_->drag == DragShape::Area) lines << tr("Drag for an area");
  }
  setAccessibleName(tool_ ? to_qt(tool_->label) : keys_.label(binding_));
  setAccessibleDescription(lines.join('\n'));
  setToolTip(plain_tooltip(accessibleDescription()));
  face_ = {};
  update();
}

void DockButton::show_funds(Money funds) {
  const bool affordable = !tool_ || tool_->price <= funds;
  if (std::exchange(affordable_, affordable) != affordable) relabel();
}

void DockButton::resizeEvent(QResizeEvent* /*event*/) { face_ = {}; }

QPixmap DockButton::draw_face() const {
  const double density = devicePixelRatioF();
  QPixmap face(size() * density);
  face.setDevicePixelRatio(density);
  face.fill(Qt::transparent);
  QPainter painter(&face);

  const QRect picture((width() - kToolPictureSide) / 2, 2, kToolPictureSide, kToolPictureSide);
  painter.setOpacity(affordable_ ? 1 : 0.45);
  if (tool_) {
    painter.drawImage(picture, view::tool_icon(*tool_, qRound(kToolPictureSide * density)));
  } else {
    desktop::icon(Icon::Inspect).paint(&painter, picture.adjusted(8, 10, -8, -6));
  }
  painter.setOpacity(1);

  painter.setFont(theme::font(11, QFont::Medium));
  painter.setPen(theme::kText);
  QString name = accessibleName();
  if (painter.fontMetrics().horizontalAdvance(name) > width() - 4) name = name.section(' ', 0, 0);
  QRect line(0, picture.bottom(), width(), kDockLineHeight);
  if (width() >= kNarrowestWithName) {
    painter.drawText(line, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, width()));
    line.translate(0, kDockLineHeight);
  }
  painter.setPen(affordable_ ? theme::kMuted : theme::kBad);
  if (tool_) painter.drawText(line, Qt::AlignCenter, money_text(tool_->price));
  painter.setFont(theme::font(10, QFont::Bold));
  painter.setPen(theme::kMuted);
  painter.drawText(rect().adjusted(6, 4, 0, 0), keys_.key_text(binding_));
  return face;
}

void DockButton::paintEvent(QPaintEvent* /*event*/) {
  if (face_.isNull() || face_.devicePixelRatio() != devicePixelRatioF()) face_ = draw_face();
  QPainter painter(this);
  if (isChecked() || underMouse() || hasFocus()) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isChecked() ? theme::kAccent : theme::kRaised);
    if (hasFocus()) painter.setPen(theme::kText);
    painter.setBrush(theme::kRaised);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
  }
  painter.drawPixmap(0, 0, face_);
}

ToolDock::ToolDock(const std::vector<ToolSpec>& tools, Builder& builder, const KeyMap& keys,
                   QWidget* parent)
    : Card(parent) {
  setAccessibleName(tr("Tools"));
  buttons_.push_back(new DockButton(std::nullopt, keys));
  // A junction offers its controls when it is inspected.
  for (const ToolSpec& tool : tools)
    if (tool.action != ToolAction::Control) buttons_.push_back(new DockButton(tool, keys));
  buttons_.front()->setChecked(true);
  for (DockButton* button : buttons_) {
    button->setParent(this);
    connect(button, &DockButton::clicked, &builder,
            [&builder, button] { builder.set_tool(button->tool()); });
    connect(&builder, &Builder::tool_changed, button,
            [&builder, button] { button->setChecked(builder.tool() == button->tool()); });
  }
}

void ToolDock::show_funds(Money funds) {
  for (DockButton* button : buttons_) button->show_funds(funds);
}

void ToolDock::fit_within(int width) {
  const int room = width - 2 * kDockPadding;
  const int count = static_cast<int>(buttons_.size());
  const int most_in_row = std::max(1, room / kNarrowestDockButton);
  const int rows = (count + most_in_row - 1) / most_in_row;
  const int columns = (count + rows - 1) / rows;
  const int pitch = std::min(room / columns, kWidestDockButton);
  const int tall = kToolPictureSide + 4 + (pitch >= kNarrowestWithName ? 2 : 1) * kDockLineHeight;
  for (int i = 0; i < count; ++i) {
    buttons_[i]->setGeometry(kDockPadding + i % columns * pitch, kDockPadding + i / columns * tall,
                             pitch, tall);
  }
  resize(columns * pitch + 2 * kDockPadding, rows * tall + 2 * kDockPadding);
}

}  // namespace borough::desktop
