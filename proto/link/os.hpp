#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

// All that the standard library and Boost leave to each operating system.
namespace borough::os {

// The variables that hold the user's home directory and login name.
extern const char* const kHomeVariable;
extern const char* const kUserVariable;
std::vector<std::string> environment_names();

// Fails if it exists, and returns once it is on the disk. It never has more than these permissions.
// On Windows it has its directory's.
std::error_code write_new_file(const std::filesystem::path& path, std::string_view content,
                               std::filesystem::perms permissions);
// Puts the names in it on the disk, as far as the file system can.
void flush_directory(const std::filesystem::path& directory);
// What root makes in a service's directory must be the service's. For others it does nothing.
std::error_code give_to_directorys_owner(const std::filesystem::path& file);

bool input_is_terminal();
// It takes no lock of the C library's, so another thread may end the program meanwhile.
void wait_for_end_of_input();

// Allows all the open files that it may, and has a write that cannot be made fail without a signal.
// Call it before starting any thread.
void prepare_to_serve();
// Whether a restarted server needs SO_REUSEADDR. On Windows that would let two share a port.
extern const bool kMustAskToReusePort;
// Where a thread has a priority of its own.
void lower_this_threads_priority();
// The first IPv4 address beyond loopback, where the system lists them.
std::optional<std::string> network_address();

}  // namespace borough::os
