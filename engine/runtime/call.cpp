#include "runtime/call.hpp"

namespace kvlab {

Wait& Call::block(Argv keys, Type type, std::optional<Millis> deadline) {
  return wait.emplace(Wait{.command = &command,
                           .argv = {args.all().begin(), args.all().end()},
                           .keys = {keys.begin(), keys.end()},
                           .type = type,
                           .deadline = deadline});
}

}  // namespace kvlab
