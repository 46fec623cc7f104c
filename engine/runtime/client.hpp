#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/conversion.hpp"
#include "base/time.hpp"
#include "runtime/command_spec.hpp"
#include "runtime/effect.hpp"
#include "runtime/faults.hpp"
#include "runtime/slots.hpp"
#include "runtime/tracking_mode.hpp"
#include "types/value.hpp"

namespace kvlab {

using ClientId = uint32_t;

// A message in RESP, held once for all who are to hear it.
using SharedFrame = std::shared_ptr<const std::string>;

struct DbKey {
  int db;
  std::string key;

  auto operator<=>(const DbKey&) const = default;
};

namespace acl {
class User;
}

class CommandNotes;
class Node;
class ReplyWriter;
struct Client;

// A blocked command. When one of its keys is ready, the command simply runs again.
struct Wait {
  const Command* command = nullptr;
  std::vector<std::string> argv;
  std::vector<std::string> keys;
  // A key is ready when it holds this type.
  Type type{};
  // Or, with this, when it no longer does.
  bool wakesOnDeletion = false;
  // When the wait ends, with `giveUp`'s reply or else a null array.
  std::optional<Millis> deadline;
  void (*giveUp)(Server& server, const Client& client, ReplyWriter& reply) = nullptr;
  // When it runs again though no key has changed, if that comes before the deadline. With keys, it needs
  // `wakesOnDeletion`.
  std::optional<Millis> retryAt;
  // CLIENT PAUSE or a fault holds the command back: it has not run yet, and is tried again at the deadline.
  bool postponed = false;
  // Its place in the order of arrival, which the WaitingRoom gives it.
  uint64_t ticket = 0;

  // KVLAB waits for the lab to do its directive.
  bool isForLab() const { return !postponed && command->spec->has(Flag::ControlsLab); }
  // WAIT and WAITAOF wait on no key.
  bool isForAcknowledgement() const { return keys.empty() && !postponed && !isForLab(); }
  // When the clock next matters to it.
  std::optional<Millis> alarm() const { return earlier(deadline, retryAt); }
};

struct KeyConversion {
  std::string key;
  Conversion conversion;
};

inline constexpr WorkMeter kNoWork;

// What one run of a command came to.
struct Outcome {
  // Null if the request named no command that could run.
  const Command* command = nullptr;
  bool error = false;
  // It did not run, but joined the transaction.
  bool queued = false;
  // Borrowed, since a copy for every command shows in its time.
  const WorkMeter* work = &kNoWork;
  // What DEBUG SLEEP adds to the time of that work.
  double stalledMicros = 0;
  Measures measures{};
  std::vector<KeyConversion> conversions;
  // What ran inside it, as in EXEC or a script, each once.
  std::span<const Command* const> innerCommands;
};

// Follows one client's commands, but not those that run inside EXEC. A command that blocks is run, and so
// reported, again when it wakes.
class CommandObserver {
 public:
  virtual ~CommandObserver() = default;
  // For every request, even one that will be refused.
  virtual void beforeRequest(Client& /*client*/, Argv /*argv*/) {}
  // Where to note what the current request's reply depends on, if anywhere.
  virtual CommandNotes* notes() { return nullptr; }
  virtual void beforeCommand(Client& client, const Command& command, Argv argv) = 0;
  // Also for a refused request and for a wait that timed out, which have no `beforeCommand`.
  virtual void afterCommand(Client& client, const Outcome& outcome) = 0;
  // The request has its reply, which begins at `replyStart` of the output.
  virtual void afterReply(Client& /*client*/, size_t /*replyStart*/, const Outcome& /*outcome*/) {}
  // Offered each message that comes between the client's commands. One that it takes is not put in the
  // output.
  virtual bool takeMessage(const Client& /*client*/, const SharedFrame& /*frame*/) { return false; }
  // The client was sent a message, or was closed.
  virtual void interrupted() {}
  // Whether the lab connects it again when the server goes down. If not, that is up to the program behind it.
  virtual bool reconnects() const { return true; }
  // After a crash or a failover, the client that it followed goes on as another.
  virtual void clientMoved(const Node& from, Node& to, Client& moved) = 0;
  // By which a fault knows it.
  virtual Bytes nameOf(const Client& client) const;
  // Whether its host will do the directive of a KVLAB command.
  virtual bool takesDirectives() const { return true; }
};

// What MULTI has gathered.
struct Transaction {
  struct Queued {
    const Command* command;
    std::vector<std::string> argv;
  };

  std::vector<Queued> commands;
  // Of all the commands together.
  Flag flags = Flag::None;
  uint64_t bytes = 0;
  // One was refused, so none will run.
  bool spoiled = false;
};

enum class ChannelKind { Plain, Pattern, Shard };
enum class ReplyMode { On, Off, SkipNext, SkipThis };

// One connection.
struct Client {
  ClientId id = 0;
  std::string name;
  int db = 0;
  int protocol = 2;

  // The two ends of the connection, as "ip:port". A host with real sockets replaces them.
  std::string address;
  std::string localAddress;
  std::string libraryName;
  std::string libraryVersion;
  Millis connectedAt = 0;
  Millis lastActive = 0;
  const Command* lastCommand = nullptr;
  uint64_t commandsRun = 0;
  // What WAIT waits for.
  EffectMark lastWrite;
  uint8_t effectTargets = Effect::kToLog | Effect::kToReplica;

  // Null only for the client that replays a log, which nothing checks.
  const acl::User* user = nullptr;
  bool authenticated = false;
  bool monitoring = false;
  bool noTouch = false;
  // It has said, by Valkey's CLIENT CAPA, that it follows redirections.
  bool followsRedirects = false;
  bool noEvict = false;
  // READONLY: in a cluster, a replica may answer it.
  bool readsReplicas = false;
  // How many more requests ASKING holds for, itself included. A transaction counts as one.
  uint8_t askingFor = 0;
  ReplyMode replyMode = ReplyMode::On;

  RequestReader requests;
  // Replies that the host has not taken yet.
  std::string output;
  // Long messages that belong in the output, each at its offset. `gatherOutput` copies them in.
  std::vector<std::pair<size_t, SharedFrame>> sharedOutput;
  size_t sharedOutputBytes = 0;
  // Its requests wait while this much output is untaken.
  size_t outputWindow = SIZE_MAX;
  // It takes no more commands, and its host should close it once the output is out.
  bool closing = false;

  // While its own command runs, messages for it wait here, so that none lands inside the reply.
  bool executing = false;
  std::string heldMessages;
  // Its host has tried to pass the output on, and could not.
  bool isBehind = false;
  std::optional<Millis> overSoftLimitSince;

  // What faults have done to the request under way.
  struct Faulted {
    // The last fault that it has met.
    Faults::Id last = 0;
    // What that one has yet to do, after its delay.
    Fault::Action action = Fault::Action::None;
    std::string error;
    bool isHeld = false;
  };
  std::optional<Faulted> faulted;
  // Of the request under way, or of the EXEC that ends its transaction.
  bool losesReply = false;
  // The lab is doing the directive of its KVLAB command, which no failure may cut short.
  bool isDirecting = false;

  std::optional<Wait> wait;
  std::optional<Transaction> transaction;
  // While EXEC runs: how many commands were queued.
  std::optional<size_t> runningTransaction;
  std::vector<DbKey> watchedKeys;
  bool watchBroken = false;
  // By ChannelKind.
  std::array<std::set<std::string, std::less<>>, 3> subscriptions;
  TrackingMode tracking;
  std::set<std::string> trackedPrefixes;
  // The keys that its running command has invalidated for it. No key stands for all.
  std::vector<std::optional<std::string>> owedInvalidations;
  CommandObserver* observer = nullptr;

  void gatherOutput() {
    if (sharedOutput.empty()) return;
    std::string whole;
    whole.reserve(output.size() + std::exchange(sharedOutputBytes, 0));
    size_t copied = 0;
    for (const auto& [offset, frame] : std::exchange(sharedOutput, {})) {
      whole.append(output, copied, offset - copied).append(*frame);
      copied = offset;
    }
    whole.append(output, copied);
    output = std::move(whole);
  }
  // Whether the lab connects it again when its connection is lost.
  bool reconnects() const { return isDirecting || (observer && observer->reconnects()); }
  // From MULTI until EXEC is over.
  std::optional<size_t> transactionLength() const {
    return transaction ? transaction->commands.size() : runningTransaction;
  }
  size_t subscriptionCount(ChannelKind kind) const { return subscriptions[static_cast<size_t>(kind)].size(); }
  bool isSubscriber() const {
    return !subscriptions[0].empty() || !subscriptions[1].empty() || !subscriptions[2].empty();
  }
};

inline Bytes CommandObserver::nameOf(const Client& client) const { return client.name; }

}  // namespace kvlab
