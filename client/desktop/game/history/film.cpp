#include "client/desktop/game/history/film.hpp"

#include <QPainter>
#include <QProgressBar>
#include <algorithm>
#include <memory>
#include <utility>

#include <webp/encode.h>
#include <webp/mux.h>

#include "client/desktop/game/history/reel.hpp"
#include "client/desktop/panels/figures.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {
namespace {

constexpr QSize kFilmSize{1280, 720};
constexpr int kMostFilmFrames = 60;

QImage film_frame(const client::Replica& city, const QString& name, int rotation, double progress) {
  constexpr int kMargin = 28;
  QImage frame(kFilmSize, QImage::Format_RGB32);
  frame.fill(theme::kWindow);
  QPainter painter(&frame);
  // Towers make the picture taller, and the ground must not move for them.
  const QImage picture = view::city_picture(city.tiles, kFilmSize.width() - 4 * kMargin, rotation);
  painter.drawImage(2 * kMargin, kFilmSize.height() - kMargin - picture.height(), picture);

  const Figures figures{city.rules, city.figures};
  const QRect inside = frame.rect().adjusted(kMargin, kMargin, -kMargin, -kMargin);
  painter.setPen(theme::kText);
  painter.setFont(theme::font(30, QFont::Bold));
  painter.drawText(inside, Qt::AlignLeft,
                   painter.fontMetrics().elidedText(name, Qt::ElideRight, inside.width() / 2));
  painter.drawText(inside, Qt::AlignRight, figures.text("month"));
  painter.setPen(theme::kMuted);
  painter.setFont(theme::font(20));
  painter.drawText(inside.translated(0, 42), Qt::AlignRight,
                   QObject::tr("%1 people").arg(figures.text("population")));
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
 public:
  FilmSheet(QWidget* screen, client::Session& session, const client::Timeline& timeline,
            int rotation, QString path, Callback saved)
      : Sheet(screen, tr("Making the time-lapse"), 420),
        reel_(session),
        name_(to_qt(session.entry().name)),
        path_(std::move(path)),
        saved_(std::move(saved)),
        first_(timeline.first),
        length_(timeline.last - timeline.first),
        steps_(static_cast<int>(std::clamp<client::Moment>(length_, 1, kMostFilmFrames - 1))),
        rotation_(rotation) {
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
        [film = film_, city, name = name_, rotation = rotation_, milliseconds, last, path = path_,
         progress = static_cast<double>(step_) / steps_]() -> std::expected<void, QString> {
          const bool added = film->add(film_frame(city, name, rotation, progress), milliseconds);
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
  QString name_, path_;
  Callback saved_;
  client::Moment first_, length_;
  int steps_, rotation_;
  int step_ = 0;
};

}  // namespace

void export_time_lapse(QWidget* screen, Preferences& preferences, client::Session& session,
                       const client::Timeline& timeline, int rotation, const Callback& saved) {
  ask_where_to_save(screen, preferences, QObject::tr("Export a time-lapse"),
                    to_qt(session.entry().name), "webp",
                    [screen, &session, timeline, rotation, saved](const QString& path) {
                      new FilmSheet(screen, session, timeline, rotation, path, saved);
                    });
}

}  // namespace borough::desktop
