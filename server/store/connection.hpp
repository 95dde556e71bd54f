#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>

// What differs between the two databases. The rest of the server sees only Database.
namespace borough::server {

struct Blob {
  std::string_view bytes;
};
using Parameter = std::variant<std::nullptr_t, std::int64_t, std::string_view, Blob>;

class Row {
 public:
  // A null is 0 or empty, and a truth is 1 or 0.
  virtual std::int64_t number(int column) const = 0;
  virtual std::string bytes(int column) const = 0;

 protected:
  ~Row() = default;
};
using RowVisitor = std::function<void(const Row&)>;

// It takes SQL as docs/contributing.md describes it, and throws the database's own words.
class Connection {
 public:
  virtual ~Connection() = default;

  // One statement, which is prepared on first use. Returns the count of rows changed.
  virtual int run(std::string_view sql, std::span<const Parameter> parameters,
                  const RowVisitor& visit) = 0;
  // Any number of statements.
  virtual void script(const std::string& sql) = 0;

  // Connects again if the connection was lost. Nothing else does, so that no statement of a broken
  // transaction can run outside it.
  virtual void revive() = 0;
  virtual bool lost() const = 0;
  virtual void begin() = 0;
  virtual bool in_transaction() const = 0;

  // Whether other servers' transactions may run beside this one's.
  virtual bool shared() const = 0;
  // Waits for every other transaction that has called this, as a check before a write may need.
  virtual void take_turn() = 0;

  // Applies those not yet applied. Throws at another program's data, or a later version's.
  virtual void migrate(std::span<const char* const> migrations) = 0;

 protected:
  std::size_t count(std::string_view sql);
  static void check_version(bool ours, std::size_t version, std::size_t newest);
};

// A path as SQLite takes it: in UTF-8, and never mistaken for a URI or ":memory:".
std::string sqlite_name(const std::filesystem::path& file);
std::unique_ptr<Connection> open_sqlite(const std::filesystem::path& file);
// No error holds the URL's password.
std::unique_ptr<Connection> open_postgres(const std::string& url);

}  // namespace borough::server
