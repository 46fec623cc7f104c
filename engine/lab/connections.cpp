#include "lab/connections.hpp"

#include <utility>

#include "base/limits.hpp"
#include "lab/client_transfer.hpp"
#include "lab/lab_directives.hpp"

namespace kvlab {
namespace {

constexpr size_t kPacedOutputBytes = size_t{256} * 1024;
constexpr size_t kReportedReplyLines = 100;

// A replica's subscribers hear what its primary has published, one lag later.
bool couldNoticeTime(Server& server) {
  const PubSub& pubSub = server.pubSub();
  const bool hasSubscribers =
      std::ranges::any_of(std::array{ChannelKind::Plain, ChannelKind::Pattern, ChannelKind::Shard},
                          [&](ChannelKind kind) { return !pubSub.subscribers(kind).empty(); });
  const bool hasNews = server.context().settings.notifyKeyspaceEvents != 0 || server.context().isReplica;
  return server.waitingRoom().blockedClients() > 0 || server.tracking().clientCount() > 0 ||
         (hasNews && hasSubscribers);
}

}  // namespace

// The two buffers trade places, so a steady stream of small replies allocates nothing.
void takeOutput(Client& client, std::string& replies) {
  replies.clear();
  // Or each who hears a long message would be left with the buffer of the one before.
  if (replies.capacity() > limits::kMegabyte || !client.sharedOutput.empty()) replies.shrink_to_fit();
  client.gatherOutput();
  replies.swap(client.output);
}

Connections::Connection::Connection(Connections& owner, Handle handle, Style style, Node& node,
                                    Client& client)
    : owner_(owner), handle_(handle), style_(style) {
  attach(node, client);
}

void Connections::Connection::attach(Node& node, Client& client) {
  node_ = &node;
  id_ = client.id;
  generation_ = owner_.environment_.generation();
  client.observer = this;
  if (style_ == Style::Paced) client.outputWindow = kPacedOutputBytes;
}

void Connections::Connection::clientMoved(const Node& /*from*/, Node& to, Client& moved) {
  attach(to, moved);
}

Client* Connections::Connection::client() const {
  return generation_ == owner_.environment_.generation() ? server().findClient(id_) : nullptr;
}

void Connections::Connection::markReady() {
  if (!std::exchange(isReady, true)) owner_.ready_.insert(handle_);
}

void Connections::Connection::beforeRequest(Client& client, Argv argv) {
  // A request that was held back comes round again.
  if (!owner_.reportsSteps_ || (builder_ && client.faulted)) return;
  Step step{.client = client.name.empty() ? client.address : client.name,
            .db = client.db,
            .argv = {argv.begin(), argv.end()},
            .startedAt = server().labTime(),
            .endedAt = server().labTime()};
  builder_ = std::make_unique<StepBuilder>(
      std::move(step), std::nullopt, owner_.sink_,
      std::make_unique<StepJudge>(owner_.environment_.transcripts(), nullptr, false));
}

CommandNotes* Connections::Connection::notes() { return builder_ ? &builder_->judge()->notes() : nullptr; }

void Connections::Connection::beforeCommand(Client& client, const Command& command, Argv argv) {
  if (builder_) builder_->beforeCommand(server(), client, command, argv);
}

void Connections::Connection::afterCommand(Client& client, const Outcome& outcome) {
  if (outcome.command && outcome.command->spec->has(Flag::ControlsLab)) markReady();
  if (!builder_) return;
  builder_->judge()->afterCommand(server(), client);
  builder_->afterCommand(server(), outcome);
}

void Connections::Connection::afterReply(Client& client, size_t replyStart, const Outcome& outcome) {
  const Bytes reply = Bytes(client.output).substr(replyStart);
  if (builder_ && owner_.reportsSteps_) owner_.addStep(*builder_, reply, outcome);
  builder_.reset();
  if (style_ == Style::Enveloped) {
    client.output.insert(replyStart, fmt::format("${}\r\n", reply.size()));
    client.output += "\r\n";
  }
  markReady();
}

Connections::Handle Connections::open(Style style, size_t place, Bytes address, Bytes localAddress) {
  if (place >= topology().nodes().size()) return 0;
  Node& node = *topology().nodes()[place];
  Server& server = node.server();
  // A process that serves its lab runs no scripts, so their idle 'main' must not count among its clients.
  if (environment_.hasProcess()) environment_.clients().closeMain();
  if (server.clientCount() >= limits::kClients ||
      std::cmp_greater_equal(server.clientCount(), server.context().settings.maxClients)) {
    server.countRejectedConnection();
    return 0;
  }
  Client& client = server.connect();
  if (!address.empty()) client.address = address;
  if (!localAddress.empty()) client.localAddress = localAddress;
  const Handle handle = ++lastHandle_;
  connections_.try_emplace(handle, *this, handle, style, node, client);
  chooseHowToStall();
  return handle;
}

void Connections::setPort(size_t place, uint16_t port) {
  Ports& ports = environment_.ports();
  ports.resize(std::max(ports.size(), place + 1));
  ports[place] = port;
}

void Connections::chooseHowToStall() const {
  topology().letStallsTakeRealTime(environment_.hasRunningClock() && !connections_.empty());
}

void Connections::obey(Connection& connection) {
  const Wait wait = connection.server().beginDirective(*connection.client());
  // Only a reset leaves nothing of the client. The sender is carried over it, to hear the reply.
  const size_t place = topology().placeOf(connection.node());
  Packer packer;
  packClient(packer, connection.server(), *connection.client());
  const std::string error = directForCommand(environment_, wait.argv, connection.node());
  if (!connection.client()) {
    const std::string packed = packer.take();
    Unpacker unpacker(packed);
    Node& node = place < topology().nodes().size() ? *topology().nodes()[place] : topology().first();
    if (environment_.hasProcess()) environment_.clients().closeMain();
    connection.attach(node, unpackClient(unpacker, node.server()));
    chooseHowToStall();
  }
  connection.server().endDirective(*connection.client(), *wait.command, error);
  environment_.clients().settle();
}

void Connections::close(Handle handle) {
  const auto found = connections_.find(handle);
  if (found == connections_.end()) return;
  if (Client* client = found->second.client()) found->second.server().disconnect(*client);
  connections_.erase(found);
  ready_.erase(handle);
  held_.erase(handle);
  chooseHowToStall();
  environment_.clients().settle();
}

bool Connections::isOpen(Handle handle) const {
  const auto found = connections_.find(handle);
  const Client* client = found == connections_.end() ? nullptr : found->second.client();
  return client && !client->closing;
}

bool Connections::exchange(Handle handle, Bytes request, std::string& replies) {
  const auto found = connections_.find(handle);
  Client* client = found == connections_.end() ? nullptr : found->second.client();
  if (!client) return false;
  Connection& connection = found->second;
  if (std::exchange(connection.isReady, true)) ready_.erase(handle);
  client->isBehind = false;
  if (topology().isAhead(connection.node())) {
    connection.server().buffer(*client, request);
  } else if (!request.empty() || client->requests.bufferedBytes() > 0) {
    connection.server().receive(*client, request);
    environment_.clients().settle();
  }
  for (; client->wait && client->wait->isForLab(); client = connection.client()) obey(connection);
  if (topology().isAhead(connection.node())) {
    held_.insert(handle);
    connection.isReady = false;
    replies.clear();
    return true;
  }
  takeOutput(*client, replies);
  connection.isReady = false;
  if (client->closing && replies.empty()) return false;
  if (client->closing || replies.size() >= client->outputWindow) connection.markReady();
  return true;
}

void Connections::markBehind(Handle handle) {
  if (isOpen(handle)) connections_.at(handle).client()->isBehind = true;
}

Connections::Handle Connections::takeReady() {
  if (std::exchange(seenGeneration_, environment_.generation()) != environment_.generation()) {
    for (auto& [handle, connection] : connections_) connection.markReady();
  }
  std::erase_if(held_, [&](Handle handle) {
    Connection& connection = connections_.at(handle);
    if (connection.client() && topology().isAhead(connection.node())) return false;
    connection.markReady();
    return true;
  });
  if (ready_.empty()) return 0;
  const Handle handle = ready_.extract(ready_.begin()).value();
  connections_.at(handle).isReady = false;
  return handle;
}

std::optional<Millis> Connections::nextAlarm() const {
  std::optional<Millis> alarm;
  bool isNoticed = false;
  for (const Node* node : topology().nodes()) {
    Server& server = node->server();
    if (node->isStopped()) continue;
    const std::optional<Millis> save =
        server.context().hasDumpFile() ? node->disk().nextSave() : std::nullopt;
    if (const auto due = earlier(save, server.nextIdleCheck()))
      alarm = earlier(alarm, *due - server.context().skew);
    if (topology().isAhead(*node)) alarm = earlier(alarm, server.labTime());
    isNoticed |= couldNoticeTime(server);
  }
  // An expiry that nobody could notice can wait for the next command, which will find it done in order.
  return isNoticed ? earlier(alarm, topology().nextEvent()) : alarm;
}

std::string Connections::takeSteps() { return fmt::format("[{}]", std::exchange(steps_, {}).take()); }

std::string Connections::pack() {
  Packer packer;
  packer(lastHandle_, reportsSteps_, environment_.hasRunningClock(), environment_.ports().size());
  for (const uint16_t port : environment_.ports()) packer(port);
  for (const auto& [handle, connection] : connections_) {
    Client* client = connection.client();
    if (!client) continue;
    packer(handle, connection.style(), topology().placeOf(connection.node()));
    packClient(packer, connection.server(), *client);
  }
  packer(Handle{0}, std::exchange(steps_, {}).take());
  return packer.take();
}

void Connections::unpack(Bytes packed) {
  while (!connections_.empty()) close(connections_.begin()->first);
  Unpacker unpacker(packed);
  unpacker(lastHandle_, reportsSteps_);
  environment_.setRunningClock(unpacker.next<bool>());
  environment_.ports().resize(unpacker.next<size_t>());
  for (uint16_t& port : environment_.ports()) unpacker(port);
  while (const auto handle = unpacker.next<Handle>()) {
    const auto style = unpacker.next<Style>();
    const auto place = unpacker.next<size_t>();
    // The snapshot may be from before there was such a node.
    const bool hasNode = place < topology().nodes().size();
    Node& node = *topology().nodes()[hasNode ? place : 0];
    Client& client = unpackClient(unpacker, node.server());
    connections_.try_emplace(handle, *this, handle, style, node, client).first->second.markReady();
    if (!hasNode) node.server().close(client);
  }
  chooseHowToStall();
  // The data has changed under the connections that cache it.
  for (const Node* node : topology().nodes()) node->server().invalidateCaches();
  steps_ = {};
  steps_.literal(unpacker.next<std::string>());
}

void Connections::addStep(StepBuilder& builder, Bytes reply, const Outcome& outcome) {
  builder.answer(reply);
  const auto object = steps_.object();
  steps_.key("step").literal(sink_->takeSteps());
  const auto names = steps_.key("innerCommands").array();
  for (const Command* command : outcome.innerCommands) steps_.value(command->name);
}

std::shared_ptr<StepSink> Connections::makeSink() {
  return std::make_shared<StepSink>(
      PrintOptions{.escaping = Escaping::Readable, .maxLines = kReportedReplyLines});
}

}  // namespace kvlab
