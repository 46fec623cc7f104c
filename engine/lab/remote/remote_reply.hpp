#pragma once

#include <string>

#include "protocol/printable.hpp"

namespace kvlab {

// Replies that a ReplyFramer has accepted, as redis-cli prints them for the command with these first words.
std::string printRemoteReply(Bytes resp, Bytes name, Bytes firstArgument, Escaping escaping);

}  // namespace kvlab
