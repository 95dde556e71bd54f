#pragma once

#include <QString>

#include "core/city/description.hpp"

namespace borough::desktop {

// What a tool is for, in a sentence. Empty for one that this client does not know.
QString purpose_of(const ToolSpec& tool);

}  // namespace borough::desktop
