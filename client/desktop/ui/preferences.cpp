#include "client/desktop/ui/preferences.hpp"

#include <QFile>
#include <QStandardPaths>
#include <algorithm>

namespace borough::desktop {
namespace {

QString preferences_path() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
         "/borough/desktop.ini";
}

}  // namespace

Preferences::Preferences() : store_(preferences_path(), QSettings::IniFormat) {
  store_.setValue("format/version", 1);
  store_.sync();
  // A recent server's link may hold an administrator's key.
  QFile::setPermissions(store_.fileName(), QFile::ReadOwner | QFile::WriteOwner);
}

void Preferences::play(Sound sound) {
  const int volume = std::min(get(setting::kVolume), 100);
  if (volume > 0 && !get(setting::kMuted)) speaker_.play(sound, volume);
}

void apply_interface_scale() {
  const auto& [key, standard] = setting::kScalePercent;
  const int percent =
      QSettings(preferences_path(), QSettings::IniFormat).value(key, standard).toInt();
  // Qt would shrink the window and the pointer's places, but paint at full size.
  if (percent <= standard || qEnvironmentVariableIsSet("QT_SCALE_FACTOR")) return;
  qputenv("QT_SCALE_FACTOR", QByteArray::number(std::min(percent, 300) / 100.0));
}

}  // namespace borough::desktop
