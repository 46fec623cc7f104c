#pragma once

#include <optional>
#include <string>

#include "runtime/client.hpp"

// Whether a command may run now.
namespace kvlab {

class Server;

inline constexpr Bytes kOverMaxmemory = "OOM command not allowed when used memory > 'maxmemory'.";
inline constexpr Bytes kCrossSlot = "CROSSSLOT Keys in request don't hash to the same slot";

struct Request {
  const Command& command;
  Argv argv;
  // EXEC answers for all that it would run, and a script for what it declares.
  Flag flags;
};

Request requestOf(Server& server, const Client& client, const Command& command, Argv argv);

// The error reply, if there is to be one. Between the two comes eviction.
std::optional<std::string> refusalOfSender(const Server& server, const Client& client,
                                           const Request& request);
std::optional<std::string> refusalOf(const Server& server, const Client& client, const Request& request);
// The part of that which holds for a script's commands too.
std::optional<std::string> refusalOfWrite(const Server& server, Flag flags);

bool isQueuedByMulti(const Command& command);

}  // namespace kvlab
