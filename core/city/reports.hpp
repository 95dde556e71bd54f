#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/city/command.hpp"
#include "core/world/coordinates.hpp"

// What a city tells its viewers besides tiles, overlays and figures.
namespace borough {

enum class MoverKind : std::uint8_t { Train, Ship, Plane, Helicopter, Tornado, Monster, Explosion };

inline constexpr int kMoverUnitsPerTile = 16;

struct Mover {
  std::uint32_t id = 0;  // Lasts as long as the thing does.
  MoverKind kind{};
  int x = 0, y = 0;  // In sixteenths of a tile: the middle of tile (0, 0) is (8, 8).
  int heading = 0;   // An index into kHeadings.
  bool operator==(const Mover&) const = default;
};

enum class NoticeKind : std::uint8_t { Advice, Warning, Milestone, Disaster };

struct Notice {
  NoticeKind kind{};
  std::string subject{};  // For programs, as "flood".
  std::string text{};
  std::int64_t month = 0;  // Since January of year 0.
  std::optional<TilePos> where{};
  bool operator==(const Notice&) const = default;
};

struct Reading {
  std::string label{}, value{};
  std::optional<TilePos> where{};  // If it is about a place.
  bool operator==(const Reading&) const = default;
};

// What a builder might do about a verdict.
struct Remedy {
  std::string label{};
  Money cost = 0;
  std::vector<BuildCommand> builds{};
  bool operator==(const Remedy&) const = default;
};

// A worker whom a player may follow.
struct WorkerEntry {
  std::uint32_t id = 0;  // Never 0, and lasts as long as the worker lives in the city.
  std::string label{};   // As "Worker 12: driving to work".
  bool operator==(const WorkerEntry&) const = default;
};

struct Inspection {
  std::string title{};
  std::vector<Reading> readings{};
  std::string verdict{};               // What keeps it from growing or working, if anything does.
  std::vector<TilePos> route{};        // The tiles ahead of a vehicle.
  std::vector<std::string> tools{};    // Those worth offering for this very tile.
  std::vector<WorkerEntry> workers{};  // Some of those who live, work or ride in it.
  std::optional<TilePos> where{};      // Of a worker.
  std::uint32_t vehicle = 0;           // What a worker is in the street life, or 0 if indoors.
  std::vector<Remedy> remedies{};
  bool operator==(const Inspection&) const = default;
};

// One line of the graphs, newest entry first.
struct Series {
  std::string name{}, label{};
  std::vector<std::int32_t> monthly{}, yearly{};
  bool operator==(const Series&) const = default;
};

struct LedgerLine {
  std::int64_t month = 0;  // Since January of year 0.
  Money income = 0, upkeep = 0;
  Money balance = 0;      // The funds at its end.
  std::string changes{};  // As "2 homes grew, 1 shop shrank".
  bool operator==(const LedgerLine&) const = default;
};

}  // namespace borough
