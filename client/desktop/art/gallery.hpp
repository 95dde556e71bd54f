#pragma once

#include <cstdint>
#include <unordered_map>

#include "client/desktop/art/look.hpp"
#include "client/desktop/art/model.hpp"

namespace borough::art {

// Makes each model when it is first asked for, and keeps it. It is for one thread.
class Gallery {
 public:
  const Model& model_of(Look look);

 private:
  std::unordered_map<std::uint32_t, Model> models_;
};

}  // namespace borough::art
