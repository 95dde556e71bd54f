#pragma once

#include <string>
#include <string_view>

// Our SQL is SQLite's. This is all that PostgreSQL needs to run it.
namespace borough::server {

// Defines what SQLite has built in, and the table of the schema's version.
extern const char* const kPostgresPrelude;

std::string postgres_migration(std::string sql);
// "?" and "?2" become "$1" and "$2".
std::string postgres_statement(std::string_view sql);

}  // namespace borough::server
