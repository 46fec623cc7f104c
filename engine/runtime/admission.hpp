#pragma once

#include "runtime/client.hpp"

namespace kvlab {

class Server;

// The command's own flags; for EXEC, also those of all that it would run.
Flag effectiveFlags(const Client& client, const Command& command);

// The error, if the state of the server or of the client forbids the command just now.
std::optional<std::string> refusalOf(const Server& server, const Client& client, const Command& command);

// Whether MULTI queues the command, as it does all but those that steer the transaction or the connection.
bool isQueuedByMulti(const Command& command);

}  // namespace kvlab
