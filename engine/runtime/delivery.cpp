#include "runtime/delivery.hpp"

#include "base/limits.hpp"

namespace kvlab {
namespace {

bool readsTooSlowly(Client& client, const OutputLimit& limit, Millis now) {
  const auto unread =
      static_cast<int64_t>(client.output.size() + client.sharedOutputBytes + client.heldMessages.size());
  if (!client.isBehind) {
    client.overSoftLimitSince.reset();
    return std::cmp_greater(unread, limits::kUnreadBytes);
  }
  if (limit.hard > 0 && unread >= limit.hard) return true;
  if (limit.soft == 0 || unread < limit.soft) {
    client.overSoftLimitSince.reset();
    return false;
  }
  if (!client.overSoftLimitSince) client.overSoftLimitSince = now;
  return (now - *client.overSoftLimitSince) / 1000 > limit.softSeconds;
}

}  // namespace

void Delivery::send(Client& client, const SharedFrame& frame) {
  if (client.closing) return;
  if (!client.executing && client.observer && client.observer->takeMessage(client, frame)) return;
  std::string& queue = client.executing ? client.heldMessages : client.output;
  // A shorter one is cheaper to copy than to keep track of.
  constexpr size_t kSharedBytes = 256;
  if (client.executing || frame->size() < kSharedBytes) {
    queue += *frame;
  } else {
    client.sharedOutput.emplace_back(queue.size(), frame);
    client.sharedOutputBytes += frame->size();
  }
  if (client.observer) client.observer->interrupted();
  if (readsTooSlowly(client, context_.settings.subscriberOutput, context_.now)) {
    std::string().swap(queue);
    if (!client.executing) {
      client.sharedOutput.clear();
      client.sharedOutputBytes = 0;
    }
    client.closing = true;
    slowReaders_.push_back(client.id);
  }
}

}  // namespace kvlab
