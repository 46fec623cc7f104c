#pragma once

#include <optional>
#include <string>

#include "runtime/peers.hpp"

// Whether a command may run now.
namespace kvlab {

class Server;

inline constexpr Bytes kOverMaxmemory = "OOM command not allowed when used memory > 'maxmemory'.";
inline constexpr Bytes kReadOnlyReplica = "READONLY You can't write against a read only replica.";
inline constexpr Bytes kPrimaryDown =
    "MASTERDOWN Link with MASTER is down and replica-serve-stale-data is set to 'no'.";

struct Request {
  const Command& command;
  Argv argv;
  // The spec's flags, with those of the queued commands for EXEC, and the declared ones for a script.
  Flag flags;
};

Request requestOf(Server& server, const Client& client, const Command& command, Argv argv);

// For a server in a cluster.
Route routeOf(const Server& server, const Client& client, const Request& request);

// Each returns the error reply if the request is refused. Routing and eviction come after the first and
// before the second.
std::optional<std::string> refusalOfSender(Server& server, const Client& client, const Request& request);
std::optional<std::string> refusalOf(const Server& server, const Client& client, const Request& request);
// The check of `refusalOfSender` that is made again when a blocked command wakes. It logs a denial.
std::optional<std::string> refusalByAcl(Server& server, const Client& client, const Command& command,
                                        Argv argv);
// A replica that has lost its primary, and may not serve stale data.
bool refusesStaleReads(const Server& server);
// The checks of `refusalOf` that also apply to commands called from a script.
std::optional<std::string> refusalOfWrite(const Server& server, Flag flags);

}  // namespace kvlab
