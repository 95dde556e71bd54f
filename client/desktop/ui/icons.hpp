#pragma once

#include <QColor>
#include <QIcon>
#include <cstdint>

#include "client/desktop/ui/theme.hpp"

namespace borough::desktop {

enum class Icon : std::uint8_t {
  Advice,
  Back,
  Budget,
  Close,
  Copy,
  Delete,
  Disaster,
  Evaluation,
  Export,
  Flag,
  Folder,
  FullScreen,
  Graphs,
  Guide,
  History,
  Home,
  Inspect,
  Invite,
  Layers,
  Ledger,
  Link,
  Menu,
  Minus,
  More,
  News,
  NextMonth,
  Pause,
  People,
  Picture,
  Place,
  Play,
  Plus,
  Redo,
  Region,
  Rename,
  RotateLeft,
  RotateRight,
  Rulebook,
  Settings,
  Sound,
  Speed2,
  Speed3,
  Speed4,
  Speed5,
  Stream,
  Tick,
  Tour,
  Traffic,
  Undo,
  Warning,
  Watch,
};

// A line drawing, sharp at any size. On a checked button it takes the accent colour.
QIcon icon(Icon which, QColor colour = theme::kText);

QIcon application_icon();

}  // namespace borough::desktop
