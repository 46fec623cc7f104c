#pragma once

#include <map>
#include <memory>
#include <vector>

#include "lab/driven_events.hpp"
#include "lab/picture/trace_recorder.hpp"
#include "lab/run_target.hpp"
#include "nodes/topology.hpp"

namespace kvlab {

class ScriptClients;

// A script's client in the lab. It outlives its connections, of which it has one to each node that it has
// used. In a cluster it follows redirections as `redis-cli -c` does, and stays where they lead.
class ScriptClient final : public RunClient, private CommandObserver {
 public:
  ScriptClient(ScriptClients& clients, Bytes name, uint64_t serial, Node& node)
      : clients_(clients), name_(name), serial_(serial), node_(&node) {}

  Bytes name() const { return name_; }
  // The one that it is using, and the one that its next command will be sent to.
  Node& node() const { return *node_; }
  Node& nextNode() const;
  // On that first node. Null if the server has closed its connection.
  Client* client() const;
  const Wait* wait() const;

  int db() const override;
  bool isFree() const override;
  const std::vector<std::string>* blockedIn() const override { return wait() ? &wait()->argv : nullptr; }
  StepBuilder* builder() const override { return builder_.get(); }
  // Without a builder, the reply is left in its client's output.
  void send(Argv argv, std::shared_ptr<StepBuilder> builder) override;
  // For a host that decides when each client speaks. The reply, and messages from then on, become
  // DrivenEvents.
  void drive(Argv argv);
  bool waitOut(ShouldPause shouldPause) override;
  void abandon() override;
  void dropMessages();

 private:
  friend class ScriptClients;
  Server& server() const { return node().server(); }
  CommandNotes* notes() override;
  void beforeCommand(Client& client, const Command& command, Argv argv) override;
  void afterCommand(Client& client, const Outcome& outcome) override;
  bool takeMessage(const Client& client, const SharedFrame& frame) override;
  void interrupted() override;
  void clientMoved(const Node& from, Node& to, Client& moved) override;
  Bytes nameOf(const Client& /*client*/) const override { return name_; }
  bool takesDirectives() const override { return !builder_ && !driven_; }

  // Makes a new connection in place of one that is closed, or that it has not had yet.
  void connect();
  // A new connection gets the database, protocol and user of the one that it leaves.
  void turnTo(Node& node);
  void followChoice();
  void followRedirections(Argv argv);
  void closeAll();
  void execute(Argv argv);
  void reportToDriver(Bytes reply);
  void expectNews();

  struct Link {
    Node* node;
    ClientId id;
  };

  // What was sent unasked at one moment.
  struct Messages {
    Millis at;
    std::string node;
    std::vector<SharedFrame> frames;
  };

  ScriptClients& clients_;
  std::string name_;
  // In order of appearance.
  uint64_t serial_;
  Node* node_;
  ClientId id_ = 0;
  // To the other nodes.
  std::vector<Link> links_;
  // How many `:node`s there had been when it last looked.
  uint32_t seenChoices_ = 0;
  std::shared_ptr<StepBuilder> builder_;
  // Set while its last command was driven.
  struct Driven {
    bool isAnswered;
    bool isWrite;
    double micros;
  };
  std::optional<Driven> driven_;
  std::vector<Messages> inbox_;
  size_t inboxBytes_ = 0;
  bool mayHaveNews_ = false;
};

// A lab's named clients. What they are answered becomes Steps.
class ScriptClients {
 public:
  explicit ScriptClients(Topology& topology);

  const TraceRecorder& recorder() const { return *recorder_; }
  // In order of appearance, 'main' first.
  const std::vector<std::unique_ptr<ScriptClient>>& all() const { return all_; }

  ScriptClient* find(Bytes name) const;
  // Connects it, if it is new or was closed. Null if there are too many.
  ScriptClient* open(Bytes name);
  // 'main' comes back at once, as a new connection.
  void disconnect(ScriptClient& sender);
  // Until its next command.
  void closeMain();

  // `:node`: every client sends its next command there.
  void choose(Node& node);
  // Brings over the clients, named or not, of a node that has restarted or has been replaced by `successor`.
  // Of one that goes on without `restart.former`, the sockets stay.
  void reconnect(const Restart& restart, Node& node, Node& successor);

  // As the topology's, and those who time out on the way get their replies.
  bool advance(Millis duration, ShouldPause shouldPause = {});

  // Listeners may use the lab while the clock is paused. If 'main' is then blocked or in a transaction, a
  // second connection takes its name meanwhile.
  void setMainAside();
  void bringMainBack();

  // Hands replies to their builders, in the order they were given. Call it after using the server directly.
  void settle();
  void collectMessages(StepSink& sink, size_t line);
  std::string takeDrivenEvents() { return drivenEvents_.take(); }

 private:
  friend class ScriptClient;
  void rename(ScriptClient& sender, Bytes name);

  Topology& topology_;
  std::optional<TraceRecorder> recorder_{std::in_place};
  Node* chosen_ = &topology_.first();
  uint32_t choices_ = 0;
  std::vector<std::unique_ptr<ScriptClient>> all_;
  std::map<std::string, ScriptClient*, std::less<>> byName_;
  uint64_t serials_ = 0;
  std::vector<ScriptClient*> answered_;
  // Those that `collectMessages` must look at.
  std::vector<ScriptClient*> withNews_;
  DrivenEvents drivenEvents_;
  // The server has closed some client in the middle of a command.
  bool someoneCutOff_ = false;
};

}  // namespace kvlab
