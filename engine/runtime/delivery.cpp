#include "runtime/delivery.hpp"

namespace kvlab {
namespace {

bool readsTooSlowly(Client& client, const OutputLimit& limit, Millis now) {
  const auto unread = static_cast<int64_t>(client.output.size() + client.heldMessages.size());
  if (limit.hard > 0 && unread >= limit.hard) return true;
  if (limit.soft == 0 || unread < limit.soft) {
    client.overSoftLimitSince.reset();
    return false;
  }
  if (!client.overSoftLimitSince) client.overSoftLimitSince = now;
  return (now - *client.overSoftLimitSince) / 1000 > limit.softSeconds;
}

}  // namespace

void deliver(Client& client, Bytes frame, const Context& context) {
  if (client.closing) return;
  std::string& queue = client.executing ? client.heldMessages : client.output;
  queue += frame;
  if (readsTooSlowly(client, context.settings.subscriberOutput, context.now)) {
    std::string().swap(queue);
    client.closing = true;
  }
}

}  // namespace kvlab
