#include "client/desktop/game/sharing.hpp"

#include "client/desktop/game/connection.hpp"
#include "client/desktop/ui/async.hpp"
#include "client/desktop/ui/files.hpp"
#include "client/desktop/ui/sheet.hpp"
#include "client/desktop/ui/text.hpp"
#include "client/desktop/view/pictures.hpp"

namespace borough::desktop {
namespace {

void report_save(QWidget* screen, const std::expected<void, QString>& outcome,
                 const Callback& saved) {
  if (outcome) {
    saved();
  } else {
    show_message(screen, QObject::tr("Not saved"), outcome.error());
  }
}

}  // namespace

void export_city(QWidget* screen, Preferences& preferences, client::Session& session,
                 const client::CityEntry& city, const std::string& format, const Callback& saved) {
  const auto fetch = [screen, &session, id = city.id, format, saved](const QString& path) {
    session.export_as(id, format,
                      while_alive(screen, [screen, path, saved](const Answer<std::string>& bytes) {
                        report_save(screen,
                                    bytes ? save_bytes(path, *bytes)
                                          : std::unexpected(as_sentence(bytes.error().message)),
                                    saved);
                      }));
  };
  ask_where_to_save(screen, preferences, QObject::tr("Export the city"), to_qt(city.name),
                    to_qt(format), fetch);
}

void save_city_picture(QWidget* screen, Preferences& preferences, const QString& city_name,
                       const client::Replica& city, int rotation, const Callback& saved) {
  const TileMap map = city.tiles;
  const StreetLayer streets = city.streets() != nullptr ? *city.streets() : StreetLayer{};
  constexpr int kPixelsPerTile = 48;
  const int width = kPixelsPerTile * (map.size().width + map.size().height) / 2;
  const auto draw = [=](const QString& path) {
    in_background(
        screen, [=] { return save_png(path, view::city_picture(map, width, rotation, streets)); },
        [=](const std::expected<void, QString>& outcome) { report_save(screen, outcome, saved); });
  };
  ask_where_to_save(screen, preferences, QObject::tr("Save a picture of the city"), city_name,
                    "png", draw);
}

}  // namespace borough::desktop
