#include "client/desktop/game/history/film.hpp"

#include <QCoreApplication>
#include <QPainter>
#include <QProgressBar>
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <webp/encode.h>
#include <webp/mux.h>

#include "client/desktop/game/history/reel.hpp"
#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/view/pictures.hpp"
#include "core/world/built_tiles.hpp"

namespace borough::desktop {
namespace {

constexpr QSize kFilmSize{1280, 720};
constexpr int kMostFilmFrames = 60;

// What all the frames of a film share.
struct Shot {
  QString name{};
  std::vector<TilePos> subject{};
  int rotation = 0;
};

void paint_caption(QPainter& painter, const QString& name, const Figures& figures) {
  constexpr int kMargin = 20;
  constexpr int kPadding = 14;
  constexpr int kLeastWidth = 270;
  const QFont title = theme::font(26, QFont::Bold);
  const QFontMetrics metrics(title);
  const QString fitted = metrics.elidedText(name, Qt::ElideRight, kFilmSize.width() / 2);
  const QRect text(kMargin + kPadding, kMargin + kPadding,
                   std::max(metrics.horizontalAdvance(fitted), kLeastWidth), 58);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kSurface);
  painter.drawRoundedRect(text.adjusted(-kPadding, -kPadding, kPadding, kPadding), 10, 10);
  painter.setPen(theme::kText);
  painter.setFont(title);
  painter.drawText(text, Qt::AlignTop, fitted);
  painter.setPen(theme::kMuted);
  painter.setFont(theme::font(18));
  painter.drawText(
      text, Qt::AlignBottom,
      QObject::tr("%1 · %2 people").arg(figures.text("month"), figures.text("population")));
}

QImage film_frame(const client::Replica& city, const Shot& shot, double progress) {
  QImage frame =
      view::city_close_up(city.tiles, city.streets() != nullptr ? *city.streets() : StreetLayer{},
                          shot.subject, kFilmSize, shot.rotation);
  QPainter painter(&frame);
  paint_caption(painter, shot.name, {city.rules, city.figures});
  painter.fillRect(QRectF(0, kFilmSize.height() - 4, progress * kFilmSize.width(), 4),
                   theme::kAccent);
  return frame;
}

// Use it on one thread at a time.
class Film {
 public:
  bool add(const QImage& frame, int milliseconds) {
    WebPConfig config;
    WebPPicture picture;
    if (!encoder_ || WebPConfigPreset(&config, WEBP_PRESET_DRAWING, 85) == 0 ||
        WebPPictureInit(&picture) == 0)
      return false;
    config.method = 2;  // Of 6. The slower ones gain a few percent.
    const QImage bytes = frame.convertToFormat(QImage::Format_RGB888);
    picture.use_argb = 1;
    picture.width = bytes.width();
    picture.height = bytes.height();
    const bool added = WebPPictureImportRGB(&picture, bytes.constBits(),
                                            static_cast<int>(bytes.bytesPerLine())) != 0 &&
                       WebPAnimEncoderAdd(encoder_.get(), &picture, length_, &config) != 0;
    WebPPictureFree(&picture);
    length_ += milliseconds;
    return added;
  }

  // Empty if it fails.
  QByteArray finish() {
    WebPData data{};
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, length_, nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0)
      return {};
    QByteArray bytes(reinterpret_cast<const char*>(data.bytes), static_cast<qsizetype>(data.size));
    WebPDataClear(&data);
    return bytes;
  }

 private:
  std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{
      WebPAnimEncoderNew(kFilmSize.width(), kFilmSize.height(), nullptr), WebPAnimEncoderDelete};
  int length_ = 0;
};

// Fetches a moment, draws it on another thread, and goes on to the next. Closing it stops that.
class FilmSheet : public Sheet {
  Q_DECLARE_TR_FUNCTIONS(FilmSheet)

 public:
  FilmSheet(QWidget* screen, client::Session& session, const client::Timeline& timeline, Shot shot,
            QString path, Callback saved)
      : Sheet(screen, tr("Making the time-lapse"), 420),
        reel_(session),
        shot_(std::move(shot)),
        path_(std::move(path)),
        saved_(std::move(saved)),
        first_(timeline.first),
        length_(timeline.last - timeline.first),
        steps_(static_cast<int>(std::clamp<client::Moment>(length_, 1, kMostFilmFrames - 1))) {
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setRange(0, steps_ + 1);
    body()->addWidget(progress_);
    add_cancel_button();
    connect(&reel_, &Reel::failed, this, &Sheet::show_error);
    connect(&reel_, &Reel::arrived, this, [this](const client::Glimpse& glimpse, bool final) {
      if (final) draw(glimpse.city);
    });
    fetch();
    present();
  }

 private:
  void fetch() {
    progress_->setValue(step_);
    reel_.seek(first_ + length_ * step_ / steps_, Reel::Care::Exactly);
  }

  void draw(const client::Replica& city) {
    constexpr int kWholeMilliseconds = 8000;
    constexpr int kLongestFrame = 600;
    constexpr int kLastFrame = 2000;
    const bool last = step_ == steps_;
    const int milliseconds =
        last ? kLastFrame : std::min(kWholeMilliseconds / steps_, kLongestFrame);
    in_background(
        this,
        [film = film_, city, shot = shot_, milliseconds, last, path = path_,
         progress = static_cast<double>(step_) / steps_]() -> std::expected<void, QString> {
          const bool added = film->add(film_frame(city, shot, progress), milliseconds);
          if (added && !last) return {};
          const QByteArray bytes = added ? film->finish() : QByteArray();
          if (bytes.isEmpty()) return std::unexpected(tr("The picture could not be encoded."));
          return save_bytes(path, bytes);
        },
        [this, last](const std::expected<void, QString>& outcome) {
          if (!outcome) {
            show_error(outcome.error());
          } else if (last) {
            saved_();
            close();
          } else {
            ++step_;
            fetch();
          }
        });
  }

  Reel reel_;
  std::shared_ptr<Film> film_ = std::make_shared<Film>();
  QProgressBar* progress_ = new QProgressBar;
  Shot shot_;
  QString path_;
  Callback saved_;
  client::Moment first_, length_;
  int steps_;
  int step_ = 0;
};

}  // namespace

void export_time_lapse(QWidget* screen, Preferences& preferences, client::Session& session,
                       const client::Timeline& timeline, int rotation, const Callback& saved) {
  if (session.city() == nullptr) return;
  const Shot shot{to_qt(session.entry().name), built_tiles(session.city()->tiles), rotation};
  ask_where_to_save(screen, preferences, QObject::tr("Export a time-lapse"), shot.name, "webp",
                    [screen, &session, timeline, shot, saved](const QString& path) {
                      new FilmSheet(screen, session, timeline, shot, path, saved);
                    });
}

}  // namespace borough::desktop
