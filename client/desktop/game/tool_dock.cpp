#include "client/desktop/game/tool_dock.hpp"

#include <QPainter>
#include <algorithm>
#include <iterator>
#include <utility>

#include "client/desktop/art/look.hpp"
#include "client/desktop/game/tool_purposes.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {
namespace {

constexpr int kToolPictureSide = 44;
constexpr int kDockLineHeight = 15;
// A narrow button has no room for its name, and is shorter by that line.
constexpr int kNarrowestDockButton = 52, kNarrowestWithName = 64, kWidestDockButton = 84;
constexpr int kDockPadding = 6;

int dock_button_height(int width) {
  return kToolPictureSide + 4 + (width >= kNarrowestWithName ? 2 : 1) * kDockLineHeight;
}

// Their names are all cut short alike, though one might fit.
bool is_a_zone(const std::optional<ToolSpec>& tool) {
  return tool && is_known(tool->building) && art::is_zone(traits(tool->building).building);
}

bool are_akin(const ToolSpec& a, const ToolSpec& b) {
  return a == b ||
         (a.action == b.action && (a.action == ToolAction::Road || a.action == ToolAction::Halt ||
                                   a.action == ToolAction::Park));
}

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
    if (const QString purpose = purpose_of(*tool_); !purpose.isEmpty()) lines << purpose;
    lines << price_text(tool_->price);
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
  const bool affordable = !tool_ || tool_->price == 0 || tool_->price <= funds;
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
  if (is_a_zone(tool_) || painter.fontMetrics().horizontalAdvance(name) > width() - 4)
    name = name.section(' ', 0, 0);
  QRect line(0, picture.bottom(), width(), kDockLineHeight);
  if (width() >= kNarrowestWithName) {
    painter.drawText(line, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, width()));
    line.translate(0, kDockLineHeight);
  }
  painter.setPen(affordable_ ? theme::kMuted : theme::kBad);
  if (tool_) painter.drawText(line, Qt::AlignCenter, price_text(tool_->price));
  painter.setFont(theme::font(10, QFont::Bold));
  painter.setPen(theme::kMuted);
  painter.drawText(rect().adjusted(6, 4, 0, 0), keys_.key_text(binding_));
  if (has_tray_) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::kMuted, 1.5));
    const double x = width() - 10;
    painter.drawPolyline(QPolygonF({{x - 3.5, 11}, {x, 7.5}, {x + 3.5, 11}}));
  }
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
    : Card(parent), builder_(builder) {
  setAccessibleName(tr("Tools"));
  buttons_.push_back(new DockButton(std::nullopt, keys));
  for (const ToolSpec& tool : tools) {
    std::vector<ToolSpec> family;
    std::ranges::copy_if(tools, std::back_inserter(family),
                         [&](const ToolSpec& other) { return are_akin(tool, other); });
    // A junction offers its controls when it is inspected.
    if (tool.action == ToolAction::Control || tool != family.front()) continue;
    buttons_.push_back(new DockButton(tool, keys));
    if (family.size() > 1) add_tray(buttons_.back(), family, keys);
  }
  for (DockButton* button : buttons_) button->setParent(this);
  for (const auto& group : {buttons_, on_trays_})
    for (DockButton* button : group)
      connect(button, &DockButton::clicked, &builder,
              [&builder, button] { builder.set_tool(button->tool()); });
  connect(&builder, &Builder::tool_changed, this, &ToolDock::show_choice);
  show_choice();
}

void ToolDock::add_tray(DockButton* head, const std::vector<ToolSpec>& family, const KeyMap& keys) {
  head->mark_as_family();
  auto* card = new Card(parentWidget());
  QHBoxLayout* row = make_row({}, 0);
  for (const ToolSpec& tool : family) {
    on_trays_.push_back(new DockButton(tool, keys));
    on_trays_.back()->setFixedSize(kWidestDockButton, dock_button_height(kWidestDockButton));
    row->addWidget(on_trays_.back());
  }
  fill(card, row, kDockPadding);
  card->adjustSize();
  trays_.push_back({head, card});
}

void ToolDock::show_choice() {
  const std::optional<ToolSpec>& chosen = builder_.tool();
  for (const auto& group : {buttons_, on_trays_})
    for (DockButton* button : group) button->setChecked(chosen == button->tool());
  for (const auto& [head, card] : trays_) {
    const std::optional<ToolSpec>& first = head->tool();
    head->setChecked(chosen && first && are_akin(*chosen, *first));
    card->setVisible(head->isChecked() && !isHidden());
    const int left = x() + head->geometry().center().x() - card->width() / 2;
    card->move(std::max(left, x()), y() - card->height() - kDockPadding);
  }
}

void ToolDock::moveEvent(QMoveEvent* /*event*/) { show_choice(); }
void ToolDock::showEvent(QShowEvent* /*event*/) { show_choice(); }
void ToolDock::hideEvent(QHideEvent* /*event*/) { show_choice(); }

void ToolDock::show_funds(Money funds) {
  for (const auto& group : {buttons_, on_trays_})
    for (DockButton* button : group) button->show_funds(funds);
}

void ToolDock::fit_within(int width) {
  const int room = width - 2 * kDockPadding;
  const int count = static_cast<int>(buttons_.size());
  const int most_in_row = std::max(1, room / kNarrowestDockButton);
  const int rows = (count + most_in_row - 1) / most_in_row;
  const int columns = (count + rows - 1) / rows;
  const int pitch = std::min(room / columns, kWidestDockButton);
  const int tall = dock_button_height(pitch);
  for (int i = 0; i < count; ++i) {
    buttons_[i]->setGeometry(kDockPadding + i % columns * pitch, kDockPadding + i / columns * tall,
                             pitch, tall);
  }
  resize(columns * pitch + 2 * kDockPadding, rows * tall + 2 * kDockPadding);
  show_choice();
}

}  // namespace borough::desktop
