#include "client/desktop/ui/files.hpp"

#include <QBuffer>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSaveFile>

#include "client/desktop/ui/text.hpp"
#include "core/formats/borough_file.hpp"
#include "core/formats/city_file.hpp"
#include "core/formats/city_link.hpp"

namespace borough::desktop {
namespace {

QFileDialog* make_file_dialog(QWidget* screen, Preferences& preferences, const QString& title,
                              const PathCallback& chosen) {
  // The server may end the screen at any time, and a dialog must outlive its own questions.
  auto* dialog = new QFileDialog(screen->window(), title, preferences.get(setting::kFolder));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(screen, &QObject::destroyed, dialog, &QWidget::hide);
  QObject::connect(
      dialog, &QFileDialog::fileSelected, screen,
      [&preferences, chosen](const QString& path) {
        preferences.set(setting::kFolder, QFileInfo(path).absolutePath());
        chosen(path);
      },
      Qt::QueuedConnection);
  return dialog;
}

}  // namespace

void ask_for_file(QWidget* screen, Preferences& preferences, const QString& title,
                  const QStringList& filters, const PathCallback& chosen) {
  QFileDialog* dialog = make_file_dialog(screen, preferences, title, chosen);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setNameFilters(filters);
  dialog->open();
}

void ask_for_city_file(QWidget* screen, Preferences& preferences, const PathCallback& chosen) {
  ask_for_file(screen, preferences, QObject::tr("Open a city file"),
               {QObject::tr("City files (*.borough *.link *.map-link *.cty *.CTY)"),
                QObject::tr("All files (*)")},
               chosen);
}

void ask_where_to_save(QWidget* screen, Preferences& preferences, const QString& title,
                       QString name, const QString& extension, const PathCallback& chosen) {
  // Both come from a server, and must not lead to another folder.
  const QRegularExpression unsafe(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
  const QString suffix = QString(extension).remove(unsafe);
  QFileDialog* dialog = make_file_dialog(screen, preferences, title, chosen);
  // A native one checks for an existing file before Qt adds the suffix.
  dialog->setOption(QFileDialog::DontUseNativeDialog);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilter("*." + suffix);
  dialog->setDefaultSuffix(suffix);
  dialog->selectFile(name.replace(unsafe, "_") + '.' + suffix);
  dialog->open();
}

std::expected<std::string, QString> load_city_file(const QString& path) {
  constexpr auto kLimit = static_cast<qint64>(kMaxCityFileBytes);
  const auto failure = [&](const QString& cause) {
    return std::unexpected(QObject::tr("Cannot read %1: %2.").arg(path, cause));
  };
  if (QFileInfo(path).isDir()) return failure(QObject::tr("it is a folder"));
  QFile file(path);
  if (!file.open(QFile::ReadOnly)) return failure(file.errorString());
  const QByteArray bytes = file.read(kLimit + 1);
  if (file.error() != QFile::NoError) return failure(file.errorString());
  if (bytes.size() > kLimit)
    return failure(QObject::tr("no city file is larger than %1 MiB").arg(kLimit >> 20));
  return bytes.toStdString();
}

std::expected<CityInFile, std::string> look_into(const std::string& bytes) {
  if (is_borough_file(bytes)) {
    const auto file = read_borough_file(bytes);
    if (!file) return std::unexpected(file.error());
    return CityInFile{to_qt(file->name), true};
  }
  if (holds_city_link(bytes)) {
    auto link = read_city_link(bytes);
    if (!link) return std::unexpected(link.error());
    return CityInFile{to_qt(link->name), true, std::move(link->sketch.map)};
  }
  auto read = read_city_file(bytes);
  if (!read) return std::unexpected(read.error());
  return CityInFile{.map = std::move(read->city.map)};
}

QString city_name_of(const QString& path) {
  constexpr int kLongest = 32;
  QString name = QFileInfo(path).completeBaseName().replace('_', ' ').left(kLongest).simplified();
  if (name.isEmpty()) return QObject::tr("Imported city");
  name[0] = name[0].toUpper();
  return name;
}

std::expected<void, QString> save_bytes(const QString& path, QByteArrayView bytes) {
  QSaveFile file(path);
  if (file.open(QFile::WriteOnly) && file.write(bytes.data(), bytes.size()) >= 0 && file.commit())
    return {};
  return std::unexpected(QObject::tr("Cannot write %1: %2.").arg(path, file.errorString()));
}

std::expected<void, QString> save_png(const QString& path, const QImage& image) {
  QBuffer png;
  if (!image.save(&png, "PNG"))
    return std::unexpected(QObject::tr("Cannot write %1: the picture is empty.").arg(path));
  return save_bytes(path, png.data());
}

}  // namespace borough::desktop
