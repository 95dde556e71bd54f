#pragma once

#include <QObject>
#include <QSettings>

#include "client/desktop/ui/key_map.hpp"
#include "client/desktop/ui/sounds.hpp"

namespace borough::desktop {

template <typename Value>
struct Setting {
  const char* key = nullptr;
  Value standard{};
};

namespace setting {
inline constexpr Setting<int> kVolume{"sound/volume", 60};
inline constexpr Setting<bool> kMuted{"sound/muted", false};
inline constexpr Setting<int> kScalePercent{"interface/scale", 100};
inline constexpr Setting<bool> kShowMinimap{"interface/minimap", true};
inline constexpr Setting<bool> kSeeThrough{"interface/see_through", true};
inline constexpr Setting<bool> kAlwaysDay{"interface/always_day", false};
inline constexpr Setting<bool> kWheelPans{"interface/wheel_pans", false};
inline constexpr Setting<bool> kShowFirstSteps{"interface/first_steps", true};
inline constexpr Setting<bool> kGuideOffered{"interface/guide_offered", false};
inline constexpr Setting<bool> kHasPlayed{"interface/has_played", false};
inline const Setting<QByteArray> kWindowGeometry{"interface/geometry"};
inline const Setting<QString> kFolder{"files/folder"};
inline const Setting<QStringList> kRecentServers{"servers/recent"};
}  // namespace setting

// What the player has chosen, kept in borough/desktop.ini among their configuration files.
class Preferences : public QObject {
  Q_OBJECT

 public:
  Preferences();

  template <typename Value>
  Value get(const Setting<Value>& setting) const {
    return qvariant_cast<Value>(store_.value(setting.key, setting.standard));
  }
  template <typename Value>
  void set(const Setting<Value>& setting, const Value& value) {
    store_.setValue(setting.key, value);
    emit changed();
  }

  KeyMap& keys() { return keys_; }
  // At the chosen volume, unless muted.
  void play(Sound sound);

 signals:
  void changed();

 private:
  QSettings store_;
  KeyMap keys_{store_};
  Speaker speaker_;
};

// Qt reads the scale once, so call this before the application is made.
void apply_interface_scale();

}  // namespace borough::desktop
