#pragma once

#include <cstdint>
#include <optional>

#include "client/desktop/panels/figures.hpp"
#include "client/desktop/panels/step_card.hpp"
#include "core/world/tile_map.hpp"

namespace borough::desktop {

// Leads a player from bare land to a town, under rules that have no lessons. It reads the map, so
// it is right whoever built what, and in whatever order.
class FirstStepsCard : public StepCard {
  Q_OBJECT

 public:
  FirstStepsCard();

  // Until the city has once been large enough, or if it has a goal of its own.
  bool applies_to(const Figures& figures);
  void show_map(const TileMap& map);

 signals:
  void place_chosen(borough::TilePos place);
  void dismissed();

 private:
  QPushButton* show_me_;
  TilePos trouble_;
  bool outgrown_ = false;
};

}  // namespace borough::desktop
