#pragma once

#include <map>
#include <set>

#include "lab/environment.hpp"

namespace kvlab {

// The clients that a host speaks RESP for: its sockets, and `lab.connect()`.
class Connections {
 public:
  // Never 0, and never used twice.
  using Handle = uint32_t;

  enum class Style : uint8_t {
    Plain,
    // Runs no more requests while much of its output is untaken, so a reader sets the pace of its pipeline.
    Paced,
    // The reply to each request, even an empty one, is wrapped in a bulk string. What is not, came unasked.
    Enveloped,
  };

  explicit Connections(Environment& environment) : environment_(environment) {}

  // To the node at that place. 0 if it has too many clients, or there is no such node. Empty addresses are
  // made up.
  Handle open(Style style, size_t place, Bytes address, Bytes localAddress);
  // The host listens there for the node at that place.
  void setPort(size_t place, uint16_t port);
  void close(Handle handle);
  // Whether it still takes commands.
  bool isOpen(Handle handle) const;
  // Takes RESP and gives what has been answered so far. False once the connection is closed and has said all.
  bool exchange(Handle handle, Bytes request, std::string& replies);

  // The host cannot pass its output on. Until the next exchange, the limits on unread output apply.
  void markBehind(Handle handle);

  // A connection for which an exchange would do something, each once; 0 if there is none.
  Handle takeReady();
  bool hasReady() const { return !ready_.empty(); }
  // When the clock alone could next make one ready, or have the dump file written.
  std::optional<Millis> nextAlarm() const;

  void reportSteps(bool wanted) { reportsSteps_ = wanted; }
  // A JSON array of {step, innerCommands}, one for each request answered since the last time.
  std::string takeSteps();

  // These two carry the connections, and the kind of clock, over a return to an earlier state of the whole
  // lab. `pack` ends their waits as a timeout would; `unpack` replaces the connections that it finds.
  std::string pack();
  void unpack(Bytes packed);

 private:
  class Connection final : public CommandObserver {
   public:
    Connection(Connections& owner, Handle handle, Style style, Node& node, Client& client);

    // Both only while it has a client.
    Node& node() const { return *node_; }
    Server& server() const { return node_->server(); }
    // Takes up a client of the present lab.
    void attach(Node& node, Client& client);
    // Null once a reset has taken it away.
    Client* client() const;
    Style style() const { return style_; }
    void markReady();

    // It is in `ready_`, or in the middle of an exchange.
    bool isReady = false;

   private:
    void beforeRequest(Client& client, Argv argv) override;
    CommandNotes* notes() override;
    void beforeCommand(Client& client, const Command& command, Argv argv) override;
    void afterCommand(Client& client, const Outcome& outcome) override;
    void afterReply(Client& client, size_t replyStart, const Outcome& outcome) override;
    void interrupted() override { markReady(); }
    bool reconnects() const override { return style_ == Style::Enveloped; }
    void clientMoved(const Node& from, Node& to, Client& moved) override;

    Connections& owner_;
    Handle handle_;
    Style style_;
    Node* node_ = nullptr;
    ClientId id_ = 0;
    uint32_t generation_ = 0;
    // Of the request in flight, if steps are wanted.
    std::unique_ptr<StepBuilder> builder_;
  };

  Topology& topology() const { return environment_.topology(); }
  // On a running clock a stall takes real time, if there is a connection to feel it.
  void chooseHowToStall() const;
  // Does the directive of the KVLAB command that it waits in, and answers it.
  void obey(Connection& connection);
  void addStep(StepBuilder& builder, Bytes reply, const Outcome& outcome);

  Environment& environment_;
  Handle lastHandle_ = 0;
  std::map<Handle, Connection> connections_;
  std::set<Handle> ready_;
  // Those whose server is ahead of the clock. They exchange nothing until it has come.
  std::set<Handle> held_;
  uint32_t seenGeneration_ = 0;
  bool reportsSteps_ = false;
  std::shared_ptr<StepSink> sink_ = makeSink();
  JsonWriter steps_;

  static std::shared_ptr<StepSink> makeSink();
};

// Moves a client's output into `replies`.
void takeOutput(Client& client, std::string& replies);

}  // namespace kvlab
