#include "server/net/http.hpp"

namespace borough::server {
namespace {

using wire::HttpResponse;

bool from_another_origin(const wire::HttpRequest& request) {
  return request.origin && *request.origin != "http://" + request.host &&
         *request.origin != "https://" + request.host;
}

// A page can point its own name at 127.0.0.1, and is then of the same origin.
bool names_loopback(const std::string& host) {
  const auto address = parse_address(host);
  return host.empty() || (address && is_loopback(address->host));
}

}  // namespace

std::optional<HttpResponse> response_to(const wire::HttpRequest& request, const HttpPolicy& policy,
                                        const Metrics& metrics) {
  if (from_another_origin(request))
    return HttpResponse{403, "Pages of another origin are refused.\n"};
  if (policy.loopback_only && !names_loopback(request.host))
    return HttpResponse{403, "This server answers only to a loopback address.\n"};
  if (request.method != "GET" && request.method != "HEAD")
    return HttpResponse{405, "Only GET and HEAD are allowed.\n"};

  if (request.path == "/") return std::nullopt;
  if (request.path == "/live.js") return FrontPage::script();
  // It accepts connections only from when its store is open until it begins to stop.
  if (request.path == "/healthz" || request.path == "/readyz") return HttpResponse{200, "ok\n"};
  if (request.path != "/metrics") return HttpResponse{404, "There is no such page.\n"};
  if (!policy.public_metrics && (!request.from_loopback || policy.behind_proxy))
    return HttpResponse{403, "Metrics are not public. See --public-metrics.\n"};
  return HttpResponse{200, metrics.text(), "text/plain; version=0.0.4; charset=utf-8"};
}

void respond(const wire::HttpRequest& request, const HttpPolicy& policy, const Metrics& metrics,
             FrontPage& page, wire::Respond send) {
  auto response = response_to(request, policy, metrics);
  if (response || request.upgrade)
    send(std::move(response));
  else
    page.fetch(std::move(send));
}

}  // namespace borough::server
