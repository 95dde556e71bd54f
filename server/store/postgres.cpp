#include <algorithm>
#include <charconv>
#include <map>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <libpq-fe.h>

#include "server/store/connection.hpp"
#include "server/store/postgres_dialect.hpp"
#include "server/store/postgres_settings.hpp"
#include "server/telemetry/log.hpp"

namespace borough::server {
namespace {

// Fixed in PostgreSQL's catalogue, whose header comes only with the server's.
constexpr Oid kInferredOid = 0, kByteaOid = 17, kInt8Oid = 20, kTextOid = 25;

using Answer = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::int64_t number_in(std::string_view digits) {
  std::int64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

class PostgresRow final : public Row {
 public:
  PostgresRow(const PGresult* answer, int row) : answer_(answer), row_(row) {}

  std::int64_t number(int column) const override {
    const std::string_view text = PQgetvalue(answer_, row_, column);
    return text == "t" ? 1 : number_in(text);
  }
  std::string bytes(int column) const override {
    const char* text = PQgetvalue(answer_, row_, column);
    if (PQftype(answer_, column) != kByteaOid) return text;
    std::size_t size = 0;
    const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(text), &size), PQfreemem);
    if (!bytes) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(bytes.get()), size};
  }

 private:
  const PGresult* answer_;
  int row_;
};

// Parameters as libpq takes them.
struct Arguments {
  explicit Arguments(std::span<const Parameter> parameters) {
    texts.reserve(parameters.size());
    for (const Parameter& parameter : parameters)
      std::visit([this](const auto& value) { add(value); }, parameter);
  }

  void add(std::nullptr_t) { add(kInferredOid, nullptr); }
  void add(std::int64_t number) {
    add(kInt8Oid, texts.emplace_back(std::to_string(number)).c_str());
  }
  void add(std::string_view text) {
    // PostgreSQL's text cannot hold a zero. No stored text has a control character, so a search
    // with ASCII's substitute finds just as little.
    std::ranges::replace(texts.emplace_back(text), '\0', '\x1A');
    add(kTextOid, texts.back().c_str());
  }
  void add(Blob blob) {
    add(kByteaOid, blob.bytes.empty() ? "" : blob.bytes.data(), blob.bytes.size());
  }
  void add(Oid type, const char* value, std::size_t length = 0) {
    types.push_back(type);
    values.push_back(value);
    lengths.push_back(static_cast<int>(length));
    formats.push_back(type == kByteaOid ? 1 : 0);
  }

  std::vector<std::string> texts;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths, formats;
};

class Postgres final : public Connection {
 public:
  explicit Postgres(const std::string& url) : settings_(postgres_settings(url)) { connect(); }

  int run(std::string_view sql, std::span<const Parameter> parameters,
          const RowVisitor& visit) override {
    const Arguments arguments(parameters);
    const Answer answer =
        checked(PQexecPrepared(connection_.get(), prepared(sql, arguments.types).c_str(),
                               static_cast<int>(parameters.size()), arguments.values.data(),
                               arguments.lengths.data(), arguments.formats.data(), 0));
    for (int row = 0; row < PQntuples(answer.get()); ++row) visit(PostgresRow(answer.get(), row));
    return static_cast<int>(number_in(PQcmdTuples(answer.get())));
  }

  void script(const std::string& sql) override { checked(PQexec(connection_.get(), sql.c_str())); }

  void revive() override {
    // A server that stops sends its reason, and then the end of the stream.
    if (PQconsumeInput(connection_.get()) == 0 || PQconsumeInput(connection_.get()) == 0 || lost())
      connect();
  }
  bool lost() const override { return PQstatus(connection_.get()) != CONNECTION_OK; }
  void begin() override { script("BEGIN ISOLATION LEVEL READ COMMITTED"); }
  bool in_transaction() const override {
    const auto status = PQtransactionStatus(connection_.get());
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
  }

  bool shared() const override { return true; }
  void take_turn() override { script("SELECT pg_advisory_xact_lock(hashtext('borough'))"); }

  void migrate(std::span<const char* const> migrations) override {
    if (count("SELECT current_setting('server_encoding') = 'UTF8'") == 0)
      throw std::runtime_error("its encoding must be UTF8");
    if (count("SELECT current_setting('fsync') = 'on'") == 0)
      log_warning("PostgreSQL has fsync off, so a power cut can lose or damage every city");
    // Nodes that start together take turns.
    begin();
    take_turn();
    const std::string tables = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()";
    if (count(tables) == 0) script(kPostgresPrelude);
    const bool ours = count(tables + " AND tablename = 'borough_schema'") == 1;
    const std::size_t version = ours ? count("SELECT version FROM borough_schema") : 0;
    check_version(ours, version, migrations.size());
    for (std::size_t next = version; next < migrations.size(); ++next)
      script(fmt::format("{} UPDATE borough_schema SET version = {}",
                         postgres_migration(migrations[next]), next + 1));
    script("COMMIT");
  }

 private:
  void connect() {
    std::vector<const char*> names;
    std::vector<const char*> values;
    for (const auto& [name, value] : settings_) {
      names.push_back(name.c_str());
      values.push_back(value.c_str());
    }
    names.push_back(nullptr);
    values.push_back(nullptr);
    statements_.clear();
    connection_.reset(PQconnectdbParams(names.data(), values.data(), 0));
    if (lost()) throw std::runtime_error(why_not_connected());
    PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
    // A reply promises that its command is on disk, and on every synchronous standby's, however
    // the database is tuned. A session that has set nothing would follow a later reload.
    script(
        "SELECT set_config('synchronous_commit', CASE current_setting('synchronous_commit') "
        "WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false)");
  }

  // The further lines are advice.
  static std::string first_line(std::string_view message) {
    return std::string(message.substr(0, message.find('\n')));
  }

  std::string why_not_connected() const {
    std::string cause = first_line(PQerrorMessage(connection_.get()));
    if (!cause.contains("certificate") && !cause.contains("SSL")) return cause;
    return cause +
           "; in the URL, sslrootcert=FILE names the authority to trust, and sslmode=require "
           "trusts whoever answers";
  }

  Answer checked(PGresult* result) const {
    Answer answer(result, PQclear);
    const auto status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return answer;
    if (lost()) throw std::runtime_error("the database cannot be reached");
    // An error's detail would quote the row.
    const char* primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    throw std::runtime_error(
        first_line(primary != nullptr ? primary : PQerrorMessage(connection_.get())));
  }

  // A parameter that is sometimes null has a statement for each case.
  const std::string& prepared(std::string_view sql, const std::vector<Oid>& types) {
    auto key = std::pair(std::string(sql), types);
    if (const auto found = statements_.find(key); found != statements_.end()) return found->second;
    std::string name = fmt::format("s{}", statements_.size());
    checked(PQprepare(connection_.get(), name.c_str(), postgres_statement(sql).c_str(),
                      static_cast<int>(types.size()), types.data()));
    return statements_[std::move(key)] = std::move(name);
  }

  PostgresSettings settings_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
  std::map<std::pair<std::string, std::vector<Oid>>, std::string> statements_;
};

}  // namespace

std::unique_ptr<Connection> open_postgres(const std::string& url) {
  return std::make_unique<Postgres>(url);
}

}  // namespace borough::server
