#pragma once

#include "lab/packer.hpp"
#include "nodes/node.hpp"

// Moves a client from one server to another, which holds other data.
namespace kvlab {

// Ends its wait as a timeout would. `server` is of no use afterwards.
void packClient(Packer& packer, Server& server, Client& client);
// It keeps its id if that is free. Its WATCH is broken.
Client& unpackClient(Unpacker& unpacker, Server& server);

// As a client library does when its server goes down: a command that was waiting fails, a transaction is
// forgotten, and the name, database, protocol and subscriptions are set again.
void reconnectClient(Server& former, Client& client, const Node& from, Node& to);

}  // namespace kvlab
