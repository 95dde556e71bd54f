#pragma once

#include <QObject>
#include <cstdint>
#include <map>
#include <optional>

#include "client/desktop/view/renderer.hpp"
#include "client/session/session.hpp"
#include "core/build/plan.hpp"

namespace borough::desktop {

// Whether the cursor is on the ground, behind whatever hides it, or on what the pointer covers.
enum class Aim : std::uint8_t { Ground, Sight };

// The tool in hand, whatever moves it: mouse, keys or a finger. It previews with the server's own
// plan(), and shows a build from the moment it is sent, so feedback never waits for the network.
class Builder : public QObject {
  Q_OBJECT

 public:
  Builder(client::Session& session, const client::Replica& city);

  // With no tool, a click inspects.
  const std::optional<ToolSpec>& tool() const { return tool_; }
  void set_tool(std::optional<ToolSpec> tool);

  std::optional<TilePos> cursor() const { return cursor_; }
  Aim aim() const { return aim_; }
  void point_at(std::optional<TilePos> tile, Aim aim = Aim::Ground);
  // Inspecting and bulldozing are done to what stands somewhere, and the rest to the ground.
  bool picks_buildings() const { return !tool_ || tool_->action == ToolAction::Bulldoze; }

  bool is_dragging() const { return anchor_.has_value(); }
  std::optional<TilePos> anchor() const { return anchor_; }
  void begin_drag();
  void drop_drag();
  // Builds what is previewed, or inspects.
  void use_tool();
  // Drops the drag, or else the tool. False if there was neither.
  bool cancel();

  const std::optional<Plan>& preview() const { return preview_; }
  // Only while there is a tool and a cursor.
  BuildCommand command() const;
  view::Ghost ghost() const;
  // Call it when the city has changed.
  void replan();

 signals:
  void tool_changed();
  void preview_changed();
  void inspect_wanted(borough::TilePos tile);
  void sent(borough::ToolAction action);
  void refused(const QString& why);

 private:
  Plan plan_after_unanswered() const;
  void send(const Effect& effect);

  client::Session& session_;
  const client::Replica& city_;
  std::optional<ToolSpec> tool_;
  std::optional<TilePos> cursor_, anchor_;
  Aim aim_ = Aim::Ground;
  bool just_built_ = false;  // The cursor has not moved since.
  std::optional<Plan> preview_;
  std::map<std::uint64_t, Effect> unanswered_;  // In the order sent.
  std::uint64_t sent_count_ = 0;
};

}  // namespace borough::desktop
