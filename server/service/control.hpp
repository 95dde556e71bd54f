#pragma once

#include <filesystem>

#include "proto/link/link.hpp"

// Finding and stopping the server that has a data directory. It goes through that directory, so
// whoever may use the data may do it, and nobody else. Failures are thrown, and name the cause.
namespace borough::server {

struct ControlOptions {
  std::filesystem::path data = default_data_dir();
  bool json = false;
};

// Fails unless the server answers.
void print_status(const ControlOptions& options);
// Returns once the server has saved its cities.
void stop_server(const ControlOptions& options);

// For the server: whether it has been asked to stop since the last call.
bool take_stop_request(const std::filesystem::path& data);

}  // namespace borough::server
