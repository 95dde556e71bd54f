#include "server/store/society.hpp"

namespace borough::server {

Society load_society(Database& database, const std::string& city) {
  Society society;
  database.each("SELECT policy FROM cities WHERE id = ?", {city},
                [&](const Row& row) { society.policy = row.bytes(0); });
  database.each("SELECT player, spent FROM spending WHERE city = ?", {city},
                [&](const Row& row) { society.spent[row.number(0)] = row.number(1); });
  database.each("SELECT post FROM posts WHERE city = ? ORDER BY number", {city},
                [&](const Row& row) { society.posts.push_back(row.bytes(0)); });
  database.each(
      "SELECT number, once, by_newcomer, proposal FROM votes WHERE city = ? ORDER BY number",
      {city}, [&](const Row& row) {
        society.votes.push_back({row.number(0), static_cast<std::uint64_t>(row.number(1)),
                                 row.number(2) != 0, row.bytes(3)});
      });
  return society;
}

void save_policy(Database& database, const std::string& city, const StoredPolicy& policy) {
  database.change("UPDATE cities SET policy = ?, visibility = ?, newcomer_role = ? WHERE id = ?",
                  {Blob{policy.encoded}, policy.visibility, policy.newcomer_role, city});
}

void save_spending(Database& database, const std::string& city, PlayerId player,
                   std::int64_t spent) {
  database.change(
      "INSERT INTO spending (city, player, spent) VALUES (?1, ?2, ?3) "
      "ON CONFLICT (city, player) DO UPDATE SET spent = ?3",
      {city, player, spent});
}

void clear_spending(Database& database, const std::string& city) {
  database.change("DELETE FROM spending WHERE city = ?", {city});
}

void add_post(Database& database, const std::string& city, const StoredPost& post, int lines_kept) {
  database.change(
      "INSERT INTO posts (city, number, player, is_marker, post) VALUES (?, ?, nullif(?, 0), ?, ?)",
      {city, post.number, post.player, post.is_marker ? 1 : 0, Blob{post.encoded}});
  database.change(
      "DELETE FROM posts WHERE city = ?1 AND is_marker = 0 AND number <= (SELECT number FROM posts "
      "WHERE city = ?1 AND is_marker = 0 ORDER BY number DESC LIMIT 1 OFFSET ?2)",
      {city, lines_kept});
}

void delete_post(Database& database, const std::string& city, std::int64_t number) {
  database.change("DELETE FROM posts WHERE city = ? AND number = ?", {city, number});
}

void delete_posts_of(Database& database, const std::string& city, PlayerId player) {
  database.change("DELETE FROM posts WHERE city = ? AND player = ?", {city, player});
}

void replace_votes(Database& database, const std::string& city,
                   const std::vector<StoredVote>& votes) {
  database.change("DELETE FROM votes WHERE city = ?", {city});
  for (const StoredVote& vote : votes)
    database.change(
        "INSERT INTO votes (city, number, once, by_newcomer, proposal) VALUES (?, ?, ?, ?, ?)",
        {city, vote.number, static_cast<std::int64_t>(vote.once), vote.by_newcomer ? 1 : 0,
         Blob{vote.proposal}});
}

}  // namespace borough::server
