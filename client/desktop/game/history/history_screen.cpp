#include "client/desktop/game/history/history_screen.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "client/desktop/game/history/film.hpp"
#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/async.hpp"
#include "core/world/built_tiles.hpp"

namespace borough::desktop {
namespace {

constexpr client::Moment kTimeLapseSteps = 120;
constexpr int kTimeLapseMilliseconds = 12'000, kLongestStepMilliseconds = 500;
constexpr int kMostStepsAtOnce = 3;

qint64 milliseconds_per_step(const client::Timeline& timeline) {
  const auto steps = std::clamp<client::Moment>(timeline.last - timeline.first, 1, kTimeLapseSteps);
  return std::min<qint64>(kTimeLapseMilliseconds / steps, kLongestStepMilliseconds);
}

// A wash over the tiles, and a line round each patch of them.
void paint_patches(QPainter& painter, const view::Camera& camera, const std::set<TilePos>& tiles,
                   const QColor& colour) {
  constexpr std::array<Offset, 4> kCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const QRectF in_sight = camera.visible_ground().boundingRect().adjusted(-1, -1, 1, 1);
  QList<QLineF> rim;
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::with_alpha(colour, 90));
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (const TilePos tile : tiles) {
    if (!in_sight.contains(tile.x, tile.y)) continue;
    painter.drawPolygon(camera.outline(tile));
    const auto corner = [&](std::size_t index) {
      const TilePos point = tile + kCorners[index % kCorners.size()];
      return camera.to_screen(QPointF(point.x, point.y));
    };
    for (std::size_t side = 0; side < kSides.size(); ++side)
      if (!tiles.contains(tile + toward(kSides[side])))
        rim << QLineF(corner(side), corner(side + 1));
  }
  painter.setRenderHint(QPainter::Antialiasing);
  for (const auto& [ink, width] : {std::pair{theme::kWindow, 5.5}, std::pair{colour, 3.0}}) {
    painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(rim);
  }
}

}  // namespace

HistoryScreen::HistoryScreen(client::Session& session, Pilot& pilot, Preferences& preferences,
                             std::optional<client::Moment> moment)
    : session_(session),
      pilot_(pilot),
      preferences_(preferences),
      role_(session.entry().role),
      past_(*session.city()),
      pointer_(session, past_),
      reel_(session),
      map_(new MapView(past_, pilot, pointer_, preferences)),
      input_(*map_, pilot, pointer_, preferences),
      revert_(role_ == client::Role::Owner ? new RevertPage(session) : nullptr),
      annals_(new AnnalsCard(session, revert_, stage_)),
      opening_(moment) {
  setAccessibleName(tr("History"));
  map_->setParent(stage_);
  map_->lower();
  map_->set_frozen(true);
  play_ =
      make_icon_button(Icon::Play, tr("Play the time-lapse"), [this] { set_playing(!playing_); });
  play_->setIconSize({30, 30});
  QToolButton* film = make_icon_button(Icon::Export, tr("Export the time-lapse…"), [this] {
    set_playing(false);
    export_time_lapse(
        this, preferences_, session_, strip_->timeline(), pilot_.camera().rotation(),
        [this] { toast_->tell(Icon::Export, theme::kGood, tr("The time-lapse is saved.")); });
  });
  fill(dock_, make_row({play_, strip_, film}, 10), 10);
  dock_->setEnabled(false);

  QVBoxLayout* column = make_column({make_bar(), stage_}, 0);
  column->setStretch(1, 1);
  setLayout(column);
  setFocusPolicy(Qt::StrongFocus);
  stage_->installEventFilter(this);
  connect_parts();
  show_city(past_, tr("now"));
  fetch_timeline();
}

// The widgets refer to members, and so must go first.
HistoryScreen::~HistoryScreen() {
  if (revert_) revert_->disconnect(this);
  map_->removeEventFilter(&input_);
  stage_->removeEventFilter(this);
  delete stage_;
}

QWidget* HistoryScreen::make_bar() {
  QPushButton* checkpoint =
      make_button(Icon::Flag, tr("Checkpoint…"), [this] { offer_checkpoint(); });
  fork_ = make_button(Icon::Copy, tr("Fork…"), [this] { offer_fork(); });
  roll_back_ = make_button(Icon::History, tr("Roll back…"), [this] {
    set_playing(false);
    offer_rollback(this, session_, *moment_, date_->text(), [this] {
      emit finished(tr("The city is rolled back. History can undo that."));
    });
  });
  undo_rollback_ = make_button(Icon::Undo, tr("Undo the rollback"), [this] { undo_rollback(); });
  QHBoxLayout* row =
      make_row({make_picture(icon(Icon::History, theme::kAccent), 26), date_, caption_, checkpoint,
                fork_, roll_back_, undo_rollback_,
                make_button(
                    Icon::Play, tr("Return to live"), [this] { emit finished({}); }, "primary")},
               10);
  row->setStretch(2, 1);
  QFrame* bar = framed(row, "bar", theme::kGap);
  checkpoint->setVisible(role_ >= client::Role::Builder);
  fork_->setVisible(role_ >= client::Role::Builder && session_.server().may_create);
  roll_back_->setVisible(role_ == client::Role::Owner);
  undo_rollback_->hide();
  return bar;
}

void HistoryScreen::connect_parts() {
  connect(strip_, &TimelineStrip::chosen, this, &HistoryScreen::go_to);
  connect(annals_, &AnnalsCard::moment_chosen, this,
          [this](client::Moment moment) { go_to(moment, true); });
  connect(annals_, &AnnalsCard::place_chosen, &pilot_, &Pilot::glide_to);
  connect(annals_, &AnnalsCard::removal_wanted, this, &HistoryScreen::remove_checkpoint);
  connect(annals_, &AnnalsCard::resize_wanted, this, &HistoryScreen::arrange);
  connect(&reel_, &Reel::arrived, this, &HistoryScreen::show_glimpse);
  connect(&reel_, &Reel::failed, this, &HistoryScreen::show_failure);
  connect(toast_, &Toast::changed, this, &HistoryScreen::arrange);
  connect(map_, &MapView::painted, this, &HistoryScreen::paint_preview);
  connect(&pilot_, &Pilot::taken_over, this, [this] { has_own_view_ = true; });
  next_step_.setSingleShot(true);
  connect(&next_step_, &QTimer::timeout, this, &HistoryScreen::play_on);
  connect(&refresh_, &QTimer::timeout, this, [this] {
    if (!strip_->isSliderDown() && session_.state() == client::ConnectionState::Connected)
      fetch_timeline();
  });
  refresh_.start(std::chrono::seconds(5));
  connect(&connection_check_, &QTimer::timeout, this, &HistoryScreen::show_connection);
  connection_check_.start(std::chrono::milliseconds(250));
  if (revert_ == nullptr) return;
  connect(revert_, &RevertPage::previewed, this, &HistoryScreen::show_preview);
  connect(revert_, &RevertPage::preview_ended, this, [this] {
    if (std::exchange(preview_, std::nullopt)) reel_.seek(strip_->moment(), Reel::Care::Exactly);
  });
  connect(revert_, &RevertPage::reverted, this, [this](const client::Reverted& done) {
    emit finished(done.refund > 0
                      ? tr("Reverted, with a refund of %1.").arg(money_text(done.refund))
                      : tr("Reverted."));
  });
}

void HistoryScreen::offer_revert(const client::Person& person) {
  if (revert_ == nullptr) return;
  revert_->choose(person);
  annals_->show_revert();
}

bool HistoryScreen::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) arrange();
  return false;
}

void HistoryScreen::arrange() {
  using theme::kGap;
  const QRect room = stage_->rect().adjusted(kGap, kGap, -kGap, -kGap);
  map_->setGeometry(stage_->rect());
  const int dock_height = dock_->sizeHint().height();
  dock_->setGeometry(room.left(), room.bottom() + 1 - dock_height, room.width(), dock_height);
  annals_->setGeometry(room.right() + 1 - annals_->width(), kGap, annals_->width(),
                       std::min(annals_->wanted_height(), dock_->y() - 2 * kGap));
  banner_->setGeometry(
      (annals_->x() - banner_->width()) / 2, kGap, banner_->width(),
      std::max(banner_->heightForWidth(banner_->width()), banner_->minimumSizeHint().height()));
  const int top = kGap + (banner_->isHidden() ? 0 : banner_->geometry().bottom());
  const int wide = toast_->minimumWidth();
  toast_->setGeometry((annals_->x() - wide) / 2, top, wide, toast_->heightForWidth(wide));
}

void HistoryScreen::keyPressEvent(QKeyEvent* event) {
  const QString id = preferences_.keys().id_for(*event);
  if (event->key() == Qt::Key_Escape || id == "history") {
    emit finished({});
  } else if (id == "pause") {
    set_playing(!playing_ && dock_->isEnabled());
  } else if (id == "cursor_left" || id == "cursor_right") {
    if (dock_->isEnabled())
      strip_->triggerAction(id == "cursor_left" ? QAbstractSlider::SliderSingleStepSub
                                                : QAbstractSlider::SliderSingleStepAdd);
  } else if (id.startsWith("pan_")) {
    input_.key_pressed(*event);
  } else if (!press_on_enter(*event)) {
    // The city's screen turns and zooms the camera, and must get no key that builds.
    const bool only_looks =
        id.startsWith("zoom_") || id.startsWith("rotate_") || id == "full_screen" || id == "mute";
    event->setAccepted(!only_looks);
  }
}

void HistoryScreen::keyReleaseEvent(QKeyEvent* event) { input_.key_released(*event); }

void HistoryScreen::fetch_timeline() {
  session_.timeline({}, while_alive(this, [this](const Answer<client::Timeline>& timeline) {
                      if (timeline)
                        show_timeline(*timeline);
                      else if (timeline.error().code != client::ErrorCode::Busy)
                        show_failure(as_sentence(timeline.error().message));
                    }));
}

void HistoryScreen::show_timeline(const client::Timeline& timeline) {
  const bool is_first = !dock_->isEnabled();
  if (is_first || !std::ranges::equal(timeline.marks, strip_->timeline().marks, {},
                                      &client::Mark::number, &client::Mark::number))
    annals_->show_marks(timeline.marks);
  strip_->show_timeline(timeline);
  dock_->setEnabled(true);
  undo_rollback_->setVisible(role_ == client::Role::Owner &&
                             std::ranges::count(timeline.marks, client::MarkKind::BeforeRollback,
                                                &client::Mark::kind) > 0);
  if (!is_first) return;
  strip_->show_moment(opening_.value_or(timeline.last));
  reel_.seek(strip_->moment(), Reel::Care::Exactly);
}

void HistoryScreen::go_to(client::Moment moment, bool settled) {
  set_playing(false);
  annals_->browse();
  strip_->show_moment(moment);
  reel_.seek(moment, settled ? Reel::Care::Exactly : Reel::Care::Roughly);
}

void HistoryScreen::show_glimpse(const client::Glimpse& glimpse, bool final) {
  if (preview_) return;
  // A rough seek may fall short of the one before it, and a time-lapse must not stutter.
  if (!playing_ || glimpse.moment >= moment_ || strip_->moment() == strip_->timeline().first) {
    moment_ = glimpse.moment;
    if (revert_) revert_->set_moment(glimpse.moment);
    show_city(glimpse.city, to_qt(client::time_since(time_of(strip_->timeline(), glimpse.moment))));
  }
  if (!final) return;
  if (playing_)
    next_step_.start(static_cast<int>(
        std::max<qint64>(milliseconds_per_step(strip_->timeline()) - since_step_.elapsed(), 0)));
  else if (!strip_->isSliderDown())
    strip_->show_moment(glimpse.moment);
}

void HistoryScreen::show_city(const client::Replica& city, const QString& caption) {
  past_ = city;
  // Nights would flicker by.
  if (const auto clock = index_by_name(past_.rules.figures, kTimeOfDayFigure))
    past_.figures[*clock] = kMinutesPerDay / 2;
  map_->show_changes({.everything = true});
  const Figures figures{past_.rules, past_.figures};
  date_->setText(figures.text("month"));
  caption_->setText(
      tr("%1 people · %2 · %3").arg(figures.text("population"), figures.text("funds"), caption));
  for (QPushButton* button : {fork_, roll_back_}) button->setEnabled(moment_.has_value());
}

void HistoryScreen::show_preview(const client::Reverted& preview) {
  if (session_.city() == nullptr) return;
  set_playing(false);
  reel_.cancel();
  Preview marked{.kept = {preview.kept.begin(), preview.kept.end()}};
  moment_.reset();
  client::Replica city = *session_.city();
  for (const auto& [pos, tile] : preview.tiles) {
    if (city.tiles.contains(pos)) city.tiles.set(pos, tile);
    marked.restored.insert(pos);
  }
  if (const auto funds = index_by_name(city.rules.figures, "funds")) {
    constexpr Money kLargest = Money{1} << 60;  // A server may send any figure.
    city.figures[*funds] = std::clamp(city.figures[*funds], -kLargest, kLargest) +
                           std::clamp(preview.refund, -kLargest, kLargest);
  }
  show_city(city, tr("as it would be after the revert"));
  std::vector<TilePos> concerned = preview.kept;
  concerned.insert(concerned.end(), marked.restored.begin(), marked.restored.end());
  frame(concerned, pilot_.camera().zoom());
  preview_ = std::move(marked);
}

// In the part of the map that the annals and the timeline leave free.
void HistoryScreen::frame(const std::vector<TilePos>& tiles, double closest_zoom) {
  constexpr int kMargin = 40;
  const view::Camera& camera = pilot_.camera();
  QRectF bounds;
  for (const TilePos tile : tiles) bounds |= camera.outline(tile).boundingRect();
  const QRectF room(QPointF(kMargin, kMargin),
                    QPointF(annals_->x() - kMargin, dock_->y() - kMargin));
  if (bounds.isEmpty() || room.isEmpty()) return;
  const QPointF middle = QRectF(map_->rect()).center();
  pilot_.look_at(camera.to_ground(bounds.center()));
  pilot_.pinch(middle, std::min({closest_zoom / camera.zoom(), room.width() / bounds.width(),
                                 room.height() / bounds.height()}));
  pilot_.pan(room.center() - middle);
}

void HistoryScreen::paint_preview(QPainter* painter) const {
  if (!preview_) return;
  paint_patches(*painter, pilot_.camera(), preview_->restored, theme::kGood);
  paint_patches(*painter, pilot_.camera(), preview_->kept, theme::kBad);
}

void HistoryScreen::show_failure(const QString& why) {
  set_playing(false);
  toast_->tell(Icon::Warning, theme::kBad, why);
}

void HistoryScreen::show_connection() {
  if (session_.state() == client::ConnectionState::Connected && banner_->isHidden()) return;
  set_playing(false);
  banner_->show_state(session_, false);
  arrange();
}

void HistoryScreen::set_playing(bool playing) {
  playing_ = playing;
  next_step_.stop();
  play_->setIcon(icon(playing ? Icon::Pause : Icon::Play));
  set_name(play_, playing ? tr("Pause the time-lapse") : tr("Play the time-lapse"));
  if (!playing) return;
  annals_->browse();
  const client::Timeline& timeline = strip_->timeline();
  // From the founding, unless the player has gone back to somewhere.
  if (strip_->value() * 10 > strip_->maximum() * 9) strip_->show_moment(timeline.first);
  if (!std::exchange(has_own_view_, true) && session_.city() != nullptr)
    frame(built_tiles(session_.city()->tiles), view::Camera::kDefaultZoom);
  since_step_.start();
  reel_.seek(strip_->moment(), Reel::Care::Roughly);
}

void HistoryScreen::play_on() {
  const client::Timeline& timeline = strip_->timeline();
  // Over a slow line it leaves out steps rather than take longer, up to a point.
  const auto steps = std::clamp<qint64>(since_step_.restart() / milliseconds_per_step(timeline), 1,
                                        kMostStepsAtOnce);
  const client::Moment next =
      strip_->moment() +
      steps * ((timeline.last - timeline.first + kTimeLapseSteps - 1) / kTimeLapseSteps);
  if (next >= timeline.last) {
    go_to(timeline.last, true);
    return;
  }
  strip_->show_moment(next);
  reel_.seek(next, Reel::Care::Roughly);
}

}  // namespace borough::desktop
