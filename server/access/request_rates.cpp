#include "server/access/request_rates.hpp"

#include <string_view>

#include <fmt/format.h>

namespace borough::server {

OrError<void> RequestRates::admit(pb::Request::KindCase kind, bool by_administrator,
                                  RateLimit::Clock::time_point now) {
  const auto count = [now](RateLimit& limit, Rate rate, std::string_view what) -> OrError<void> {
    if (limit.allows(now)) return {};
    return refuse(pb::Error::BUSY,
                  fmt::format("slow down: the limit for {} is {} a second", what, rate.per_second));
  };
  if (auto counted = count(requests_, limits::kRequests, "requests"); !counted || by_administrator)
    return counted;
  switch (kind) {
    case pb::Request::kOrder:
    case pb::Request::kVote:
    case pb::Request::kUnmark:
    case pb::Request::kGovern:
    case pb::Request::kView: return count(orders_, limits::kOrders, "commands");
    case pb::Request::kPost: return count(posts_, limits::kPosts, "chat, pings and markers");
    case pb::Request::kJoin:
    case pb::Request::kResync:
    case pb::Request::kRegion:
    case pb::Request::kLinkTo:
    case pb::Request::kUnlink:
    case pb::Request::kCreate:
    case pb::Request::kCheckpoint:
    case pb::Request::kRemoveCheckpoint:
    case pb::Request::kFork:
    case pb::Request::kRollBack:
    case pb::Request::kRevert:
    case pb::Request::kUndelete:
    case pb::Request::kRemove:
    case pb::Request::kExportAs:
      return count(heavy_requests_, limits::kHeavyRequests, "requests about a whole city");
    case pb::Request::kInspect:
    case pb::Request::kInspectVehicle:
    case pb::Request::kInspectWorker:
    case pb::Request::kInspectTraffic:
      return count(inspections_, limits::kInspections, "inspections");
    case pb::Request::kTimeline:
    case pb::Request::kSeek:
    case pb::Request::kLog:
    case pb::Request::kAbsence:
      return count(looks_back_, limits::kLooksBack, "looking into the past");
    default: return {};
  }
}

}  // namespace borough::server
