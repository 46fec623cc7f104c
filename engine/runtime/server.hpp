#pragma once

#include <map>
#include <memory>

#include "keyspace/keyspace.hpp"
#include "runtime/call.hpp"
#include "runtime/expiry_log.hpp"
#include "runtime/waiting_room.hpp"

namespace kvlab {

// One Redis server as a state machine: commands and time go in, and replies gather in each client's output.
class Server final : private KeyspaceObserver {
 public:
  Server(const CommandTable& commands, uint64_t seed, Millis now);

  Context& context() { return context_; }
  const Context& context() const { return context_; }
  Millis now() const { return context_.now; }
  const Keyspace& keyspace() const { return keyspace_; }
  const CommandTable& commands() const { return commands_; }
  const WaitingRoom& waitingRoom() const { return waitingRoom_; }
  const ExpiryLog& expiryLog() const { return expiryLog_; }

  Client& connect();
  void disconnect(Client& client);
  // Null if there is no such client.
  Client* findClient(ClientId id) const;
  size_t clientCount() const { return clients_.size(); }

  // Runs a command for a client that is not blocked, then serves the clients that it woke.
  void execute(Client& client, Argv argv);
  // Runs the whole commands among a connection's bytes. While it is blocked they wait their turn.
  void receive(Client& client, Bytes bytes);
  // A blocked client stops waiting, with no reply.
  void abandonWait(Client& client);

  // Moves the clock forward, doing what falls due on the way in order. Idle time costs nothing.
  void advanceTo(Millis moment);

 private:
  void dispatch(Client& client, Argv argv);
  // Returns what to wait for, if the command blocked.
  std::optional<Wait> invoke(Client& client, const Command& command, Argv argv);
  void refuse(Client& client, Bytes message);
  void readRequests(Client& client);

  void serveWokenClients();
  void wakeWaiters(const DbKey& key);
  void timeOut(Client& client);

  void keyChanged(int db, Bytes key) override;
  void databaseChanging(int db) override;
  void keyEvent(int db, Bytes key, Event event) override;
  void keyConverted(int db, Bytes key, const Conversion& conversion) override;
  void keyExpired(int db, Bytes key, ExpiryMechanism mechanism) override;

  const CommandTable& commands_;
  Context context_;
  Keyspace keyspace_;
  std::map<ClientId, std::unique_ptr<Client>> clients_;
  ClientId lastClientId_ = 0;
  WaitingRoom waitingRoom_;
  // Clients whose wait has ended, and whose further requests have yet to be read.
  std::deque<ClientId> resumed_;
  ExpiryLog expiryLog_;
  // Of the command under way.
  std::vector<KeyConversion> conversions_;
};

}  // namespace kvlab
