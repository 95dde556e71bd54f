#pragma once

#include <QImage>
#include <expected>
#include <functional>
#include <string>

#include "client/desktop/ui/preferences.hpp"
#include "core/world/tile_map.hpp"

class QWidget;

// Errors are sentences that name the file and the cause.
namespace borough::desktop {

using PathCallback = std::function<void(const QString&)>;

// These return at once, and call back unless the player cancels.
void ask_for_city_file(QWidget* screen, Preferences& preferences, const PathCallback& chosen);
void ask_for_file(QWidget* screen, Preferences& preferences, const QString& title,
                  const QStringList& filters, const PathCallback& chosen);
void ask_where_to_save(QWidget* screen, Preferences& preferences, const QString& title,
                       QString name, const QString& extension, const PathCallback& chosen);

std::expected<std::string, QString> load_city_file(const QString& path);

// What can be known of a city file, a .borough file or a link without a server.
struct CityInFile {
  QString name{};  // Empty if it has none.
  bool has_own_rules = false;
  TileMap map{};  // Empty if only its rules can read it.
};
// Its error is a clause, as a server would give it.
std::expected<CityInFile, std::string> look_into(const std::string& bytes);

// The name for a city that comes from this file.
QString city_name_of(const QString& path);

// A file that was there stays whole if these fail.
std::expected<void, QString> save_bytes(const QString& path, QByteArrayView bytes);
std::expected<void, QString> save_png(const QString& path, const QImage& image);

}  // namespace borough::desktop
