#pragma once

#include "runtime/client.hpp"

namespace kvlab {

// Sends a subscriber or a monitor something that it did not just ask for. One that has left more unread than
// `client-output-buffer-limit pubsub` allows loses it all, and is closed.
void deliver(Client& client, Bytes frame, const Context& context);

}  // namespace kvlab
