#pragma once

#include <vector>

namespace CLI {
class App;
}

namespace borough::server {

// Makes a setting of every long option that these commands have so far, but for those marked
// configurable(false). "--max-cities" is then also the variable BOROUGH_MAX_CITIES and the key
// "max-cities" of the file that "--config" names, in that order of precedence.
//
// The commands can share a file: each passes over the keys of the others. In a file, a path (an
// option of the type FILE or DIR) is relative to that file. Parsing throws an error that says
// where a bad setting stands.
void make_settings_of(const std::vector<CLI::App*>& commands);

}  // namespace borough::server
