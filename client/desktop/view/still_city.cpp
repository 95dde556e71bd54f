#include "client/desktop/view/still_city.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <tuple>
#include <utility>

#include "client/desktop/art/lanes.hpp"
#include "client/desktop/view/flat_colours.hpp"
#include "client/desktop/view/land.hpp"
#include "client/desktop/view/light.hpp"
#include "core/world/catalogue.hpp"

namespace borough::view {
namespace {

constexpr std::size_t kMostLayers = 4;
// While the zoom moves, a layer is stretched up to this much before another is begun.
constexpr float kMostStretch = 1.3F;
// In chunks around the window: how far to draw ahead, and how far to keep.
constexpr int kChunksAhead = 2, kChunksKept = 3;
// With nothing to stand in, a short wait looks better than a map that fills in by squares.
constexpr std::chrono::milliseconds kFirstPicturePatience{150};

TileRect tiles_around(TilePos pos, int radius) {
  return {pos - Offset{radius, radius}, pos + Offset{radius, radius}};
}

// Most changes are of traffic, which is drawn afresh in every frame anyway.
TileId still_part_of(TileId id) {
  return traits(id).kind == TileKind::Road ? without_traffic(id) : id;
}

// The pixel of another layer that stands for one of the canvas.
int source_of(int pixel, double ratio) {
  return static_cast<int>(std::floor((pixel + 0.5) * ratio));
}
int first_showing(int source, double ratio) {
  int pixel = static_cast<int>(std::floor(source / ratio)) - 1;
  while (source_of(pixel, ratio) < source) ++pixel;
  return pixel;
}

PixelRect source_area(PixelRect area, double ratio) {
  return {source_of(area.left, ratio), source_of(area.top, ratio),
          source_of(area.right - 1, ratio) + 1, source_of(area.bottom - 1, ratio) + 1};
}
PixelRect area_showing(PixelRect source, double ratio) {
  return {first_showing(source.left, ratio), first_showing(source.top, ratio),
          first_showing(source.right, ratio), first_showing(source.bottom, ratio)};
}

// Takes the nearest pixels, a run at a time. It shows for only a moment.
template <int Run>
void stretch(const Canvas& from, double ratio, Canvas& to, PixelRect part) {
  struct Step {
    int from, to;
  };
  std::vector<Step> steps;
  for (int x = 0; x < part.width(); x += Run) {
    const int start = std::min(x, part.width() - Run);
    const int source = source_of(part.left + start, ratio) - from.area.left;
    steps.push_back({std::min(source, kChunkSide - Run), start});
  }
  const bool is_day = to.sky.is_full_day();
  std::array<Pixel, kChunkSide> under_sky{};
  int last_row = -1;
  for (int y = part.top; y < part.bottom; ++y) {
    const int row = from.index_of(from.area.left, source_of(y, ratio));
    if (!is_day && std::exchange(last_row, row) != row)
      to.sky.light({&from.pixels[row], kChunkSide}, from.glows_at(row), under_sky.data());
    const Pixel* pixels = is_day ? &from.pixels[row] : under_sky.data();
    const Level* levels = &from.levels[row];
    Pixel* to_pixels = &to.pixels[to.index_of(part.left, y)];
    Level* to_levels = &to.levels[to.index_of(part.left, y)];
    for (const Step step : steps) {
      std::memcpy(to_pixels + step.to, pixels + step.from, Run * sizeof(Pixel));
      std::memcpy(to_levels + step.to, levels + step.from, Run * sizeof(Level));
    }
  }
}

void show(const Canvas& chunk, double ratio, Canvas& canvas, PixelRect part) {
  // The nearer the scales, the longer a run can be before it is a pixel out of place.
  const double drift = std::abs(1 - 1 / ratio);
  if (ratio == 1)
    canvas.copy(chunk, part);
  else if (drift < 0.4 && part.width() >= 4)
    stretch<4>(chunk, ratio, canvas, part);
  else if (drift < 1 && part.width() >= 2)
    stretch<2>(chunk, ratio, canvas, part);
  else
    stretch<1>(chunk, ratio, canvas, part);
}

}  // namespace

void StillCity::set_map(const TileMap& map, art::Gallery& gallery) {
  if (map.size() != map_.size()) {
    map_ = map;
    streets_ = {};
    const Scene before = std::exchange(scene_, Scene(map));
    scene_.tint = before.tint;
    scene_.has_nights = before.has_nights;
    layers_.clear();
    follow_power(gallery);
    touch_scene();
    return;
  }

  std::vector<bool> in_doubt(map.ids().size());
  std::vector<TilePos> doubts;
  const auto before = std::as_const(map_).ids();
  const auto after = map.ids();
  for (int index = 0; index < std::ssize(after); ++index) {
    if (before[index] == after[index]) continue;
    if (still_part_of(before[index]) == still_part_of(after[index])) continue;
    const int radius = std::max(art::influence_of(before[index]), art::influence_of(after[index]));
    tiles_around(map.pos_of(index), radius).clipped_to(map.size()).for_each([&](TilePos pos) {
      if (!in_doubt[map.index_of(pos)]) doubts.push_back(pos);
      in_doubt[map.index_of(pos)] = true;
    });
  }
  map_ = map;
  for (const TilePos pos : doubts) refresh(pos, gallery);
  follow_power(gallery);
}

void StillCity::set_has_nights(bool has_nights, art::Gallery& gallery) {
  if (std::exchange(scene_.has_nights, has_nights) == has_nights || !has_nights) return;
  follow_power(gallery);
  redraw_ground(whole(map_.size()), art::kMaxModelHeight);
}

void StillCity::follow_power(art::Gallery& gallery) {
  if (!scene_.has_nights) return;
  whole(map_.size()).for_each([&](TilePos pos) {
    const std::uint8_t is_dark = lacks_power(map_.at(pos)) ? 1 : 0;
    if (std::exchange(scene_.blacked_out[{pos.x, pos.y}], is_dark) != is_dark)
      redraw_look(pos, gallery);
  });
}

void StillCity::set_streets(const StreetLayer& streets, art::Gallery& gallery) {
  if (streets == streets_) return;
  const StreetLayer before = std::exchange(streets_, streets);
  whole(map_.size()).for_each([&](TilePos pos) {
    if (before.cells().empty()) {
      if (traits(map_.at(pos).id).road != 0) refresh(pos, gallery);
    } else if (street_at(before, pos) != street_at(streets, pos)) {
      tiles_around(pos, 1).clipped_to(map_.size()).for_each([&](TilePos at) {
        refresh(at, gallery);
      });
    }
  });
}

void StillCity::refresh(TilePos pos, art::Gallery& gallery) {
  const BlockPos cell{pos.x, pos.y};
  if (const art::Look look = art::look_of(map_, streets_, pos); look != scene_.looks[cell]) {
    redraw_look(pos, gallery);
    scene_.looks[cell] = look;
    redraw_look(pos, gallery);
  }
  if (const Soil soil = soil_of(map_, pos); soil != scene_.soils[cell]) {
    scene_.soils[cell] = soil;
    redraw_ground(tiles_around(pos, 1), 0);
  }
}

void StillCity::set_tint(std::shared_ptr<const Tint> tint) {
  const std::shared_ptr<const Tint> old = std::exchange(scene_.tint, std::move(tint));
  const Tint* now = scene_.tint.get();
  if (old == nullptr && now == nullptr) return;
  if (old == nullptr || now == nullptr || old->colours.size() != now->colours.size() ||
      old->block_side != now->block_side || old->smooth != now->smooth ||
      old->only_roads != now->only_roads) {
    redraw_ground(whole(map_.size()), art::kMaxModelHeight);
    return;
  }
  // In patches, since a whole overlay often changes at once.
  constexpr int kPatchBlocks = 4;
  const int side = now->block_side;
  whole(now->colours.size().in_blocks(kPatchBlocks)).for_each([&](TilePos patch) {
    const TilePos first{patch.x * kPatchBlocks, patch.y * kPatchBlocks};
    const TilePos end = first + Offset{kPatchBlocks, kPatchBlocks};
    bool changed = false;
    TileRect{first, end - Offset{1, 1}}.clipped_to(now->colours.size()).for_each([&](TilePos at) {
      changed = changed || old->colours[{at.x, at.y}] != now->colours[{at.x, at.y}];
    });
    if (changed)
      redraw_ground(
          {{(first.x - 1) * side, (first.y - 1) * side}, {(end.x + 1) * side, (end.y + 1) * side}},
          art::kMaxModelHeight);
  });
}

void StillCity::set_see_through(std::vector<TilePos> tiles, art::Gallery& gallery) {
  std::ranges::sort(tiles);
  std::vector<TilePos> changed;
  std::ranges::set_symmetric_difference(tiles, scene_.see_through, std::back_inserter(changed));
  scene_.see_through = std::move(tiles);
  for (const TilePos pos : changed) redraw_look(pos, gallery);
}

void StillCity::touch_scene() {
  published_.reset();
  ++edition_;
  sharp_ = false;
}

void StillCity::redraw(PixelRect area) {
  std::map<ChunkPos, Chunk>& chunks = layers_.front().chunks;
  // The chunks are ordered by column, so only the columns that the area meets are visited.
  const int first_column = floor_of(static_cast<float>(area.left) / kChunkSide);
  for (auto chunk = chunks.lower_bound({first_column, std::numeric_limits<int>::min()});
       chunk != chunks.end() && chunk->first.area().left < area.right; ++chunk)
    if (chunk->first.area().meets(area)) chunk->second.changed = edition_;
}

void StillCity::redraw_ground(TileRect tiles, float height) {
  touch_scene();
  if (layers_.empty()) return;
  PixelRect area;
  for (const Vec2 corner :
       PixelRect{tiles.first.x, tiles.first.y, tiles.last.x + 1, tiles.last.y + 1}.corners())
    for (const float z : {-kSlabDepth, height})
      area =
          area.joined(PixelRect::around(layers_.front().projection.to_plane(lifted(corner, z)), 2));
  redraw(area);
}

void StillCity::redraw_look(TilePos pos, art::Gallery& gallery) {
  touch_scene();
  const art::Look look = scene_.look_at(pos);
  if (layers_.empty() || look.subject == art::Subject::Nothing) return;
  redraw(extent_at(gallery.model_of(look), origin_of(look, pos), layers_.front().projection,
                   scene_.has_nights));
}

void StillCity::begin_layer(Projection projection) {
  std::erase_if(layers_, [&](Layer& layer) {
    std::erase_if(layer.chunks, [](const auto& entry) { return entry.second.drawn == 0; });
    return layer.projection.rotation != projection.rotation || layer.chunks.empty();
  });
  if (layers_.size() >= kMostLayers) {
    layers_.erase(std::ranges::min_element(layers_, {}, [](const Layer& layer) {
      return static_cast<float>(layer.chunks.size()) / layer.projection.tile_width;
    }));
  }
  layers_.insert(layers_.begin(), {projection, ++edition_});
}

bool StillCity::exchange(PixelRect window) {
  Layer& layer = layers_.front();
  for (ChunkWorker::Drawn& drawn : worker_.collect()) {
    const auto chunk = layer.chunks.find(drawn.pos);
    if (drawn.edition < layer.begun || chunk == layer.chunks.end()) continue;
    chunk->second.canvas = std::move(drawn.canvas);
    chunk->second.drawn = drawn.edition;
  }
  std::erase_if(layer.chunks, [&](const auto& entry) {
    return !entry.first.area().meets(window.grown(kChunksKept * kChunkSide));
  });

  // Holes in the window come first, then what has waited longest; and each from the middle out.
  std::vector<std::tuple<bool, Edition, int, ChunkPos>> wanted;
  for_each_chunk_in(window.grown(kChunksAhead * kChunkSide), [&](ChunkPos pos) {
    const Chunk& chunk = layer.chunks.try_emplace(pos, Chunk{.changed = edition_}).first->second;
    const PixelRect area = pos.area();
    const bool outside = !area.meets(window);
    if (chunk.is_current() || (outside && chunk.drawn != 0)) return;
    const int distance = std::abs(area.left + area.right - window.left - window.right) +
                         std::abs(area.top + area.bottom - window.top - window.bottom);
    wanted.emplace_back(outside, chunk.drawn, distance, pos);
  });
  std::ranges::sort(wanted);

  if (!published_ && !wanted.empty()) published_ = std::make_shared<const Scene>(scene_);
  ChunkWorker::Order order{published_, layer.projection, edition_};
  for (const auto& each : wanted) order.chunks.push_back(std::get<ChunkPos>(each));
  worker_.order(std::move(order));
  return wanted.empty() || std::get<bool>(wanted.front());
}

void StillCity::finish(PixelRect window, Projection projection,
                       std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  if (layers_.empty() || layers_.front().projection != projection) begin_layer(projection);
  Studio studio;
  while (!exchange(window) && std::chrono::steady_clock::now() < deadline) worker_.help(studio);
}

void StillCity::compose(Canvas& canvas, Projection projection) {
  if (layers_.empty() || layers_.front().projection.rotation != projection.rotation)
    finish(canvas.area, projection, kFirstPicturePatience);

  const auto ratio = [&] { return layers_.front().projection.tile_width / projection.tile_width; };
  const bool zooming = std::exchange(last_projection_, projection) != projection;
  if (ratio() != 1 && (!zooming || std::max(ratio(), 1 / ratio()) > kMostStretch))
    begin_layer(projection);
  sharp_ = exchange(source_area(canvas.area, ratio())) && ratio() == 1;
  if (sharp_) layers_.resize(1);

  std::vector<PixelRect> holes{canvas.area};
  for (const Layer& layer : layers_) holes = fill_from(layer, holes, canvas, projection);
  for (const PixelRect hole : holes) fill_flat(hole, canvas, projection);
}

std::vector<PixelRect> StillCity::fill_from(const Layer& layer, const std::vector<PixelRect>& holes,
                                            Canvas& canvas, Projection projection) {
  const double ratio = static_cast<double>(layer.projection.tile_width) / projection.tile_width;
  // What is much finer would break a hole into very many, and fill few of them.
  if (ratio > 4) return holes;
  std::vector<PixelRect> left;
  for (const PixelRect hole : holes) {
    for_each_chunk_in(source_area(hole, ratio), [&](ChunkPos pos) {
      const PixelRect part = area_showing(pos.area(), ratio).within(hole);
      if (part.empty()) return;
      const auto chunk = layer.chunks.find(pos);
      if (chunk == layer.chunks.end() || chunk->second.drawn == 0)
        left.push_back(part);
      else
        show(chunk->second.canvas, ratio, canvas, part);
    });
  }
  return left;
}

// The last resort: a colour for each tile, in coarse dots.
void StillCity::fill_flat(PixelRect hole, Canvas& canvas, Projection projection) const {
  constexpr int kDot = 4;
  const Vec2 step = projection.to_ground({kDot, 0});
  for (int y = hole.top; y < hole.bottom; ++y) {
    Pixel* row = &canvas.pixels[canvas.index_of(hole.left, y)];
    std::fill_n(&canvas.levels[canvas.index_of(hole.left, y)], hole.width(), level_of(0));
    if ((y - hole.top) % kDot != 0) {
      std::copy_n(row - canvas.area.width(), hole.width(), row);
      continue;
    }
    Vec2 ground = projection.to_ground(middle_of(hole.left, y));
    for (int x = 0; x < hole.width(); x += kDot, ground = ground + step) {
      const TilePos pos{floor_of(ground.x), floor_of(ground.y)};
      std::fill_n(row + x, std::min(kDot, hole.width() - x),
                  lit(map_.contains(pos) ? distant_colour(map_.at(pos).id) : kBackdrop,
                      canvas.sky.daylight) |
                      kOpaque);
    }
  }
}

}  // namespace borough::view
