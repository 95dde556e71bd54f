#pragma once

#include <vector>

#include "core/city/description.hpp"

namespace borough::town {

// The rules as players read them. A test holds docs/rules/town.md to these words.
std::vector<RulebookSection> rulebook();

}  // namespace borough::town
