#include "server/access/request_rates.hpp"

#include <string_view>

#include <fmt/format.h>

namespace borough::server {

OrError<void> RequestRates::admit(pb::Request::KindCase kind, bool by_administrator,
                                  RateLimit::Clock::time_point now) {
  const auto too_fast = [](Rate rate, std::string_view what) {
    return refuse(pb::Error::BUSY,
                  fmt::format("slow down: the limit for {} is {} a second", what, rate.per_second));
  };
  if (!requests_.allows(now)) return too_fast(limits::kRequests, "requests");
  if (by_administrator) return {};
  switch (kind) {
    case pb::Request::kOrder:
    case pb::Request::kVote:
    case pb::Request::kUnmark:
    case pb::Request::kGovern:
    case pb::Request::kView:
      if (orders_.allows(now)) return {};
      return too_fast(limits::kOrders, "commands");
    case pb::Request::kPost:
      if (posts_.allows(now)) return {};
      return too_fast(limits::kPosts, "chat, pings and markers");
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
      if (heavy_requests_.allows(now)) return {};
      return too_fast(limits::kHeavyRequests, "requests about a whole city");
    case pb::Request::kInspect:
    case pb::Request::kInspectVehicle:
    case pb::Request::kInspectWorker:
    case pb::Request::kInspectTraffic:
      if (inspections_.allows(now)) return {};
      return too_fast(limits::kInspections, "inspections");
    case pb::Request::kTimeline:
    case pb::Request::kSeek:
    case pb::Request::kLog:
    case pb::Request::kAbsence:
      if (looks_back_.allows(now)) return {};
      return too_fast(limits::kLooksBack, "looking into the past");
    default: return {};
  }
}

}  // namespace borough::server
