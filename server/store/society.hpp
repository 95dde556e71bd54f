#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/store/cities.hpp"

// What a city holds of its players besides their roles: the owner's rules, what each has spent of
// an allowance, chat, markers and open votes.
namespace borough::server {

struct StoredPolicy {
  std::string encoded{};  // A pb::Policy.
  // Repeated from it, for queries.
  int visibility = 0, newcomer_role = 0;
};

struct StoredPost {
  std::int64_t number = 0;
  PlayerId player = kNoPlayer;
  bool is_marker = false;
  std::string encoded{};  // A pb::Post.
};

Society load_society(Database& database, const std::string& city);

void save_policy(Database& database, const std::string& city, const StoredPolicy& policy);
void save_spending(Database& database, const std::string& city, PlayerId player,
                   std::int64_t spent);
void clear_spending(Database& database, const std::string& city);

// It drops all chat but the last `lines_kept`.
void add_post(Database& database, const std::string& city, const StoredPost& post, int lines_kept);
void delete_post(Database& database, const std::string& city, std::int64_t number);
void delete_posts_of(Database& database, const std::string& city, PlayerId player);

void replace_votes(Database& database, const std::string& city,
                   const std::vector<StoredVote>& votes);

}  // namespace borough::server
