#pragma once

#include "runtime/call.hpp"

namespace kvlab::commands::cluster {

// Tools such as `redis-cli --bigkeys` send cluster commands to any server, and know this refusal by its text.
template <void (*Handler)(Call&)>
void inCluster(Call& call) {
  if (!call.context.settings.cluster) fail("ERR This instance has cluster support disabled");
  Handler(call);
}

}  // namespace kvlab::commands::cluster
