#pragma once

#include <list>
#include <map>
#include <memory>

#include "keyspace/evictor.hpp"
#include "keyspace/keyspace.hpp"
#include "runtime/acl/access_control.hpp"
#include "runtime/admission.hpp"
#include "runtime/call.hpp"
#include "runtime/expiry_log.hpp"
#include "runtime/hot_keys.hpp"
#include "runtime/monitors.hpp"
#include "runtime/pause.hpp"
#include "runtime/peers.hpp"
#include "runtime/pubsub.hpp"
#include "runtime/script_host.hpp"
#include "runtime/slow_log.hpp"
#include "runtime/statistics.hpp"
#include "runtime/tracking.hpp"
#include "runtime/waiting_room.hpp"
#include "runtime/watches.hpp"

namespace kvlab {

// What a server in service is a part of. The runtime only carries `node`, for the handlers of commands about
// the disk and other nodes.
struct Service {
  Node* node = nullptr;
  EffectSink* sink = nullptr;
  const Peers* peers = nullptr;
  Faults* faults = nullptr;
};

// One Redis server as a state machine: commands and time go in, and replies gather in each client's output.
class Server final : private KeyspaceObserver {
 public:
  Server(const CommandTable& commands, uint64_t seed, Millis now);

  Context& context() { return context_; }
  const Context& context() const { return context_; }
  Millis now() const { return context_.now; }
  Millis labTime() const { return context_.now - context_.skew; }
  Millis startedAt() const { return startedAt_; }
  const Keyspace& keyspace() const { return keyspace_; }
  Database& database(int index) { return keyspace_[index]; }
  const CommandTable& commands() const { return commands_; }
  const WaitingRoom& waitingRoom() const { return waitingRoom_; }
  const ExpiryLog& expiryLog() const { return expiryLog_; }
  const Statistics& statistics() const { return statistics_; }
  const Lifetime& lifetime() const { return lifetime_; }
  LatencyMonitor& latency() { return latency_; }
  // Empty until HOTKEYS START, and after HOTKEYS RESET.
  std::optional<HotKeys>& hotKeys() { return hotKeys_; }
  Watches& watches() { return watches_; }
  // Grows whenever a value changes.
  uint64_t valueChanges() const { return valueChanges_; }
  PubSub& pubSub() { return pubSub_; }
  acl::AccessControl& access() { return access_; }
  Tracking& tracking() { return tracking_; }
  Monitors& monitors() { return monitors_; }
  SlowLog& slowLog() { return slowLog_; }
  SlowLog& largeRequestLog() { return largeRequestLog_; }
  SlowLog& largeReplyLog() { return largeReplyLog_; }
  std::unique_ptr<ScriptHost>& scriptHost() { return scriptHost_; }
  Pause& pause() { return pause_; }
  // Null until its service begins.
  EffectSink* sink() const { return service_.sink; }
  // For both, the server must be in service.
  Node& node() const { return *service_.node; }
  const Peers& peers() const { return *service_.peers; }
  bool isStopped() const { return isStopped_; }
  // How often its settings or users have been changed.
  uint32_t configurations() const { return configurations_; }
  // Eviction could not make room for the request under way.
  bool isOutOfMemory() const { return outOfMemory_ && context_.settings.maxmemory > 0; }

  // Repeats another server's effect, with the clock set to its moment. `client` is any scratch one.
  void replay(Client& client, const Effect& effect);
  // Forgets what loading and replaying have counted, and from here on reports its effects.
  void beginService(const Service& service, Millis now);
  // Its table of commands has become another server's. The caller must load the keys and libraries again.
  void followProfile();
  void endService() { service_ = {}; }
  // From here on it takes no command but KVLAB.
  void stop();
  void resume() { isStopped_ = false; }
  // Takes another server's settings and users. A client whose user is gone is closed.
  void copyConfigurationOf(const Server& other);
  // For a new server on another's machine: it has that one's configuration, clock and process.
  void succeed(const Server& former);
  // For bad news that no command was there to hear. The text must be a literal.
  void refuseNextWrite(Bytes error) { nextWriteError_ = error; }
  // Lets WAIT and WAITAOF look again, after a change to when their answer can come.
  void retryKeylessWaits();

  // It gets `wantedId` if that is given and free.
  Client& connect(ClientId wantedId = 0);
  void disconnect(Client& client);
  // Null if there is no such client.
  Client* findClient(ClientId id) const {
    return lastFound_ && lastFound_->id == id ? lastFound_ : lookUpClient(id);
  }
  size_t clientCount() const { return clients_.size(); }
  // The oldest first.
  std::vector<Client*> allClients() const;
  // Those of them that are not closing.
  std::vector<Client*> openClients() const;

  // Runs a command for a client that is not blocked, then serves the clients that it woke.
  void execute(Client& client, Argv argv);
  // Runs the whole commands among a connection's bytes. While it is blocked they wait their turn.
  void receive(Client& client, Bytes bytes);
  // Keeps the bytes for a later `receive`.
  void buffer(Client& client, Bytes bytes);
  // Runs a command for the lab itself, which nothing may refuse or hold up. Returns the reply.
  std::string runUnchecked(Argv argv);
  // Its connection breaks. One that reconnects only loses its wait and its transaction.
  void disturb(Client& client, Bytes error);
  // Lets the commands go on that a fault held, if it has been removed.
  void resumeSilenced();
  // A client that waits in KVLAB stays out of any failure between these two. An empty error is success.
  Wait beginDirective(Client& client);
  void endDirective(Client& client, const Command& command, Bytes error);
  // A blocked client stops waiting, with no reply.
  void abandonWait(Client& client);

  // Moves the clock forward, doing what falls due on the way in order. Idle time costs nothing.
  void advanceTo(Millis moment);
  // When the clock alone could next change something that a client or another node would notice.
  std::optional<Millis> nextEvent() const;

  // When a client may next have been silent for longer than `timeout`.
  std::optional<Millis> nextIdleCheck() const;
  void countRejectedConnection() { ++statistics_.rejectedConnections; }
  void noteLoad(uint64_t keys, uint64_t expiredKeys);

  // After keys were changed by other means than a command.
  void serveWokenClients();

  // The rest is for handlers.

  // Runs a command as a part of the one under way, as EXEC does: it cannot block, its work adds to the outer
  // command's, and no observer hears of it. `reply` must be its own writer. False if it answered with an
  // error. `measures`, if given, receives the command's.
  bool runNested(Client& client, const Command& command, Argv argv, ReplyWriter& reply,
                 Measures* measures = nullptr);
  // Ends a wait as its timeout would, or with `error`.
  void unblock(Client& client, Bytes error = {});
  // Lets those who wait for a key look again, after a change that WATCH does not see.
  void wakeWaitersOf(int db, Bytes key) { waitingRoom_.keyChanged(db, key); }
  void endPause();
  // Of the request under way; null if none are taken.
  CommandNotes* notes() const { return notes_; }
  // Ends its transaction, watch, subscriptions, tracking and MONITOR.
  void clearModes(Client& client);
  // Leaves nothing of it but its output, until its host disconnects it.
  void close(Client& client);
  void swapDatabases(int first, int second);
  // Tells the clients that track keys that any of them may have changed.
  void invalidateCaches() { tracking_.invalidateAll(sender_); }
  void resetStatistics();
  void countSaves(uint64_t count) { statistics_.saves += count; }
  void countRewrite() { ++statistics_.rewrites; }
  void notePeakMemory();
  void forgetChanges() { keyspace_.stats.changes = 0; }
  // For a command that a script or a transaction was not allowed to run.
  void countRefusal(Bytes message, const Command* rejected = nullptr) {
    statistics_.countError(message);
    if (rejected) ++statistics_.of(*rejected).rejected;
  }
  void noteConfiguration() { ++configurations_; }
  // The command under way takes this much longer: the clock jumps once it is over. It also jumps by
  // `countedMicros`, which the estimate of the command's work already has.
  void stall(double micros, double countedMicros = 0) {
    stalledMicros_ += micros;
    countedStallMicros_ += countedMicros;
  }

 private:
  enum class Run { First, Woken, Nested };

  Client* lookUpClient(ClientId id) const;
  void readRequests(Client& client);
  void dispatch(Client& client, Argv argv);
  // True if a fault has ended the request, or holds it back.
  bool meetFaults(Client& client, const Command& command, Argv argv);
  // Ends a request that will not run with the loss of the connection.
  void dropConnection(Client& client, Bytes error);
  void loseReply(Client& client, size_t replyStart, const Outcome& outcome);
  void postpone(Client& client, const Command& command, Argv argv, std::optional<Millis> until);
  void admit(Client& client, const Request& request);
  void makeRoom();
  void enqueue(Client& client, const Request& request);
  // Returns what to wait for, if the command blocked.
  std::optional<Wait> invoke(Client& client, const Command& command, Argv argv, Run run);
  std::optional<Wait> perform(Client& client, Argv argv, ReplyWriter& reply, Outcome& outcome, Run run);
  // Enters a finished command in the statistics of time, traffic and memory.
  void measure(const Call& call, CommandCounts& counts, double micros, size_t replyBytes);
  void countCall(Client& client, CommandCounts& counts, bool failed);
  // `command` is null if the request named none.
  void refuse(Client& client, const Command* command, Bytes message);
  // The same with exactly that error, even for EXEC.
  void reject(Client& client, const Command* command, Bytes error);
  // Ends a request whose reply begins at `replyStart` of the output.
  void conclude(Client& client, size_t replyStart, const Outcome& outcome);
  void passStalledTime();
  // Does what fell due while a command held the server up.
  void catchUp();
  // The background cycle.
  std::optional<Millis> nextBusyTick() const;
  void tick();

  void noteActivity(Client& client) {
    client.lastActive = now();
    if (!idleSince_) idleSince_ = now();
  }
  void closeIdleClients();
  void closeForInput(Client& client);

  void emit(const Effect& effect);
  void emitRemoval(int db, Bytes key);
  void emitEffectOf(const Call& call);

  // `readyKey` is the one that woke it, if one did.
  void retry(Client& client, std::optional<Bytes> readyKey = {});
  void wakeWaiters() {
    while (waitingRoom_.hasChangedKey()) wakeWaitersOfChanged(waitingRoom_.takeChangedKey());
  }
  void wakeWaitersOfChanged(const DbKey& key);
  void timeOut(Client& client);
  void resumePostponed(Client& client);

  void keyChanged(int db, Bytes key) override;
  void databaseChanging(int db) override;
  void keyEvent(int db, Bytes key, Event event) override;
  void keyConverted(int db, Bytes key, const Conversion& conversion) override;
  void keyExpired(int db, Bytes key, ExpiryMechanism mechanism) override;
  void keyEvicted(int db, Bytes key) override;
  void fieldsExpiring(int db, Bytes key) override;

  const CommandTable& commands_;
  Context context_;
  Millis startedAt_;
  Keyspace keyspace_;
  Evictor evictor_{context_, keyspace_};
  bool outOfMemory_ = false;
  Bytes nextWriteError_;
  Service service_;
  bool isStopped_ = false;
  uint32_t configurations_ = 0;
  EffectMark lastEffect_;
  std::map<ClientId, std::unique_ptr<Client>> clients_;
  // Hosts ask for the same one several times a command.
  mutable Client* lastFound_ = nullptr;
  ClientId lastClientId_ = 0;
  // No client that `timeout` applies to has been silent for longer. Empty if there is no such client.
  std::optional<Millis> idleSince_;
  WaitingRoom waitingRoom_;
  // Clients whose wait has ended, and whose further requests have yet to be read.
  std::list<ClientId> resumed_;
  uint64_t valueChanges_ = 0;
  Watches watches_{keyspace_, context_};
  Delivery delivery_{context_};
  PubSub pubSub_{context_, delivery_};
  Monitors monitors_{context_, delivery_};
  Tracking tracking_{*this, delivery_};
  acl::AccessControl access_{commands_, context_};
  Pause pause_;
  std::unique_ptr<ScriptHost> scriptHost_;
  SlowLog slowLog_{context_, &Settings::slowlogLogSlowerThan, &Settings::slowlogMaxLen};
  SlowLog largeRequestLog_{context_, &Settings::largeRequestBytes, &Settings::largeRequestMaxLen};
  SlowLog largeReplyLog_{context_, &Settings::largeReplyBytes, &Settings::largeReplyMaxLen};
  Statistics statistics_;
  Lifetime lifetime_;
  LatencyMonitor latency_;
  std::optional<HotKeys> hotKeys_;
  ExpiryLog expiryLog_;
  // Of the command under way.
  Client* sender_ = nullptr;
  CommandNotes* notes_ = nullptr;
  std::vector<KeyConversion> conversions_;
  std::vector<const Command*> innerCommands_;
  double stalledMicros_ = 0;
  double countedStallMicros_ = 0;
  bool isTickOverdue_ = false;
};

}  // namespace kvlab
