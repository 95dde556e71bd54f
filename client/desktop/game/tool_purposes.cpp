#include "client/desktop/game/tool_purposes.hpp"

#include <QObject>
#include <map>
#include <string>

namespace borough::desktop {

QString purpose_of(const ToolSpec& tool) {
  const std::map<std::string, QString> purposes{
      {"bulldoze", QObject::tr("Clears buildings, roads, trees and rubble.")},
      {"road", QObject::tr("A zone grows only with one beside it.")},
      {"rail", QObject::tr("Takes trips without traffic or smog.")},
      {"wire", QObject::tr("Carries power over gaps, roads and water.")},
      {"park", QObject::tr("Raises the value of the land around it.")},
      {"trees", QObject::tr("Raise the value of the land around them.")},
      {"mast", QObject::tr("An ornament. All that it does is pass power on.")},
      {"residential", QObject::tr("Land for homes, which want clean air.")},
      {"commercial", QObject::tr("Land for shops and offices, best near the centre.")},
      {"industrial", QObject::tr("Land for factories, which bring work and smog.")},
      {"police", QObject::tr("Lowers crime nearby. It needs power and a road.")},
      {"fire", QObject::tr("Puts out fires nearby. It needs power and a road.")},
      {"coal", QObject::tr("Powers about 50 zones, and fouls the air.")},
      {"nuclear", QObject::tr("Powers about 150 zones cleanly, but can melt down.")},
      {"stadium", QObject::tr("A large city needs one for its homes to keep growing.")},
      {"seaport", QObject::tr("A large city needs one for its industry to keep growing.")},
      {"airport", QObject::tr("A large city needs one for its commerce to keep growing.")},
      {"home", QObject::tr("People move in if it has a road and power.")},
      {"shop", QObject::tr("Gives some work, and makes no smoke.")},
      {"workshop", QObject::tr("Gives much work, but smokes.")},
      {"plant", QObject::tr("Powers zones anywhere, with no wires, but smokes.")},
  };
  const auto found = purposes.find(tool.name);
  return found == purposes.end() ? QString() : found->second;
}

}  // namespace borough::desktop
