#include "lab/script_clients.hpp"

#include <utility>

#include "base/limits.hpp"
#include "lab/client_transfer.hpp"
#include "runtime/client_modes.hpp"

namespace kvlab {
namespace {

// No script can name it.
constexpr Bytes kMainSetAside = "main (set aside)";

}  // namespace

Node& ScriptClient::nextNode() const {
  const bool hasChoice = seenChoices_ != clients_.choices_;
  if (hasChoice) return *clients_.chosen_;
  // A cluster's client that was only led to a node goes elsewhere when that is down.
  const bool wasChosen = clients_.choices_ > 0 && clients_.chosen_ == node_;
  if (!node_->isStopped() || wasChosen || !clients_.topology_.isSharded()) return *node_;
  const std::vector<Node*>& nodes = clients_.topology_.nodes();
  const auto running = std::ranges::find(nodes, false, &Node::isStopped);
  return running == nodes.end() ? *node_ : **running;
}

void ScriptClient::connect() {
  Client* connected = client();
  if (connected && !connected->closing) return;
  if (connected) server().disconnect(*connected);
  connected = &server().connect();
  connected->observer = this;
  id_ = connected->id;
}

void ScriptClient::turnTo(Node& node) {
  if (&node == node_) return;
  expectNews();
  const Client* left = client();
  const auto link = std::ranges::find(links_, &node, &Link::node);
  const ClientId id = link == links_.end() ? 0 : link->id;
  if (link != links_.end()) links_.erase(link);
  links_.push_back({std::exchange(node_, &node), std::exchange(id_, id)});
  connect();
  if (id_ == id || !left || left->closing) return;
  Client& arrived = *client();
  arrived.protocol = left->protocol;
  if (server().keyspace().hasDatabase(left->db)) arrived.db = left->db;
  if (const acl::User* user = left->authenticated ? server().access().find(left->user->name()) : nullptr) {
    arrived.user = user;
    arrived.authenticated = true;
  }
}

void ScriptClient::followChoice() {
  turnTo(nextNode());
  seenChoices_ = clients_.choices_;
}

void ScriptClient::followRedirections(Argv argv) {
  const auto command = server().commands().resolve(argv);
  // MOVED to the owner, and ASK from there.
  constexpr int kMostRedirections = 2;
  for (int count = 0; command && count < kMostRedirections && !node_->isStopped(); ++count) {
    Client& left = *client();
    // A transaction belongs where its first key does, as client libraries have it.
    if (left.transaction && (!left.transaction->commands.empty() || left.transaction->spoiled)) return;
    const Route route = routeOf(server(), left, requestOf(server(), left, **command, argv));
    if (!route.target) return;
    const bool isAsk = route.kind == Route::Kind::Ask;
    if (builder_) builder_->noteRedirection({isAsk, route.slot, std::string(node_->name())});
    turnTo(*route.target);
    if (left.transaction) client()->transaction = std::exchange(left.transaction, std::nullopt);
    if (isAsk) client()->askingFor = 1;
  }
}

void ScriptClient::closeAll() {
  links_.push_back({node_, id_});
  for (const auto& [node, id] : std::exchange(links_, {})) {
    if (Client* connected = node->server().findClient(id)) node->server().disconnect(*connected);
  }
  id_ = 0;
}

// It may have had a connection to both nodes, and keeps the one that it was using.
void ScriptClient::clientMoved(const Node& from, Node& to, Client& moved) {
  expectNews();
  if (&from != &to && node_ == &to) {
    std::erase_if(links_, [&](const Link& link) { return link.node == &from; });
    return to.server().disconnect(moved);
  }
  const auto other = &from == &to ? links_.end() : std::ranges::find(links_, &to, &Link::node);
  if (other != links_.end()) {
    if (Client* connected = to.server().findClient(other->id)) to.server().disconnect(*connected);
    links_.erase(other);
  }
  if (node_ == &from) std::tie(node_, id_) = std::pair(&to, moved.id);
  for (Link& link : links_) {
    if (link.node == &from) link = {&to, moved.id};
  }
}

Client* ScriptClient::client() const { return server().findClient(id_); }

int ScriptClient::db() const {
  const Client* connected = client();
  return connected && !connected->closing ? connected->db : 0;
}

const Wait* ScriptClient::wait() const {
  const Client* connected = client();
  return connected && connected->wait ? &*connected->wait : nullptr;
}

bool ScriptClient::isFree() const {
  const Client* connected = client();
  return connected && !connected->closing && !connected->wait;
}

void ScriptClient::send(Argv argv, std::shared_ptr<StepBuilder> builder) {
  builder_ = std::move(builder);
  driven_.reset();
  execute(argv);
}

void ScriptClient::drive(Argv argv) {
  builder_.reset();
  driven_ = Driven{};
  execute(argv);
}

void ScriptClient::execute(Argv argv) {
  followChoice();
  if (builder_ && builder_->isStarting()) builder_->noteModes(modesOf(*client()));
  if (clients_.topology_.cluster()) followRedirections(argv);
  server().execute(*client(), argv);
  clients_.settle();
}

void ScriptClient::reportToDriver(Bytes reply) {
  if (!driven_ || std::exchange(driven_->isAnswered, true)) return;
  clients_.drivenEvents_.addReply({name_, clients_.topology_.placeOf(*node_)}, driven_->micros,
                                  driven_->isWrite, reply);
}

bool ScriptClient::waitOut(ShouldPause shouldPause) {
  while (const Wait* current = wait()) {
    const std::optional<Millis> alarm = current->alarm();
    if (!alarm) return false;
    const Millis left = *alarm - server().context().skew - clients_.topology_.now();
    if (!clients_.advance(std::max<Millis>(left, 0), shouldPause)) return false;
    if (shouldPause && (*shouldPause)()) break;
  }
  return true;
}

void ScriptClient::abandon() {
  if (Client* connected = client()) server().abandonWait(*connected);
  builder_.reset();
}

CommandNotes* ScriptClient::notes() {
  StepJudge* judge = builder_ ? builder_->judge() : nullptr;
  return judge ? &judge->notes() : nullptr;
}

void ScriptClient::beforeCommand(Client& client, const Command& command, Argv argv) {
  if (builder_ && builder_->isWatched()) builder_->beforeCommand(server(), client, command, argv);
  if (builder_ && builder_->isPictured())
    clients_.recorder_->follow(*builder_, server(), client, command, argv);
}

void ScriptClient::afterCommand(Client& client, const Outcome& outcome) {
  expectNews();
  if (driven_) {
    driven_->micros += outcome.work->estimateMicros() + outcome.stalledMicros;
    driven_->isWrite = outcome.command && outcome.command->spec->has(Flag::Write);
    clients_.answered_.push_back(this);
  }
  if (!builder_) return;
  if (StepJudge* judge = builder_->judge()) judge->afterCommand(server(), client);
  builder_->afterCommand(server(), outcome);
  clients_.answered_.push_back(this);
}

bool ScriptClient::takeMessage(const Client& client, const SharedFrame& frame) {
  if (driven_) {
    clients_.drivenEvents_.addMessage({name_, clients_.topology_.placeOf(*node_)}, *frame);
    return true;
  }
  expectNews();
  // Past that they gather in its output, until it is cut off as any client is.
  if (inboxBytes_ > limits::kPrintedBytes) return false;
  const Node* node = node_;
  for (const Link& link : links_) {
    if (link.node->server().findClient(link.id) == &client) node = link.node;
  }
  const Millis now = node->server().labTime();
  if (inbox_.empty() || inbox_.back().at != now || inbox_.back().node != node->name())
    inbox_.push_back({.at = now, .node = std::string(node->name())});
  inbox_.back().frames.push_back(frame);
  inboxBytes_ += frame->size();
  return true;
}

void ScriptClient::expectNews() {
  if (!std::exchange(mayHaveNews_, true)) clients_.withNews_.push_back(this);
}

void ScriptClient::interrupted() {
  expectNews();
  if ((builder_ || driven_) && client() && client()->closing) clients_.someoneCutOff_ = true;
}

void ScriptClient::dropMessages() {
  inbox_.clear();
  inboxBytes_ = 0;
  Client* connected = client();
  if (!connected) return;
  connected->output.clear();
  connected->sharedOutput.clear();
  connected->sharedOutputBytes = 0;
}

ScriptClients::ScriptClients(Topology& topology) : topology_(topology) { open(kMainClient); }

ScriptClient* ScriptClients::find(Bytes name) const {
  // Every `lab.call` asks for the first.
  if (!all_.empty() && all_[0]->name() == name) return all_[0].get();
  const auto found = byName_.find(name);
  return found == byName_.end() ? nullptr : found->second;
}

void ScriptClients::rename(ScriptClient& sender, Bytes name) {
  byName_.erase(sender.name_);
  sender.name_ = name;
  byName_[sender.name_] = &sender;
}

ScriptClient* ScriptClients::open(Bytes name) {
  ScriptClient* sender = find(name);
  if (!sender) {
    if (std::max(all_.size(), chosen_->server().clientCount()) >= limits::kClients) return nullptr;
    sender = all_.emplace_back(std::make_unique<ScriptClient>(*this, name, serials_++, *chosen_)).get();
    byName_[sender->name_] = sender;
  }
  if (sender->wait()) return sender;
  if (!sender->isFree()) sender->builder_.reset();
  sender->connect();
  sender->followChoice();
  return sender;
}

void ScriptClients::disconnect(ScriptClient& sender) {
  sender.abandon();
  sender.closeAll();
  if (sender.name() == kMainClient) {
    open(kMainClient);
  } else {
    byName_.erase(sender.name_);
    std::erase(withNews_, &sender);
    all_.erase(std::ranges::find(all_, &sender, &std::unique_ptr<ScriptClient>::get));
  }
}

void ScriptClients::closeMain() { find(kMainClient)->closeAll(); }

void ScriptClients::choose(Node& node) {
  chosen_ = &node;
  ++choices_;
}

void ScriptClients::reconnect(const Restart& restart, Node& node, Node& successor) {
  recorder_.emplace();
  Server& former = restart.former ? *restart.former : node.server();
  for (Client* client : former.allClients()) {
    if (!restart.former && !client->reconnects()) continue;
    reconnectClient(former, *client, node, successor);
    if (!restart.former) former.disconnect(*client);
  }
  // One whose connection was closed had nothing to bring over.
  for (const auto& sender : all_) {
    if (sender->node_ == &node && &node != &successor) sender->turnTo(successor);
  }
  if (chosen_ == &node) chosen_ = &successor;
  successor.server().invalidateCaches();
  settle();
}

bool ScriptClients::advance(Millis duration, ShouldPause shouldPause) {
  if (!topology_.advance(duration, shouldPause)) return false;
  settle();
  return true;
}

void ScriptClients::setMainAside() {
  ScriptClient& main = *find(kMainClient);
  const Client* busy = main.client();
  if (!busy || !(busy->wait || busy->transaction)) return;
  rename(main, kMainSetAside);
  if (ScriptClient* standIn = open(kMainClient)) {
    standIn->turnTo(main.node());
    standIn->client()->db = busy->db;
    standIn->client()->protocol = busy->protocol;
    standIn->client()->user = busy->user;
    standIn->client()->authenticated = busy->authenticated;
  } else {
    rename(main, kMainClient);
  }
}

void ScriptClients::bringMainBack() {
  ScriptClient* main = find(kMainSetAside);
  if (!main) return;
  ScriptClient& standIn = *find(kMainClient);
  std::swap(main->name_, standIn.name_);
  std::swap(byName_[main->name_], byName_[standIn.name_]);
  disconnect(standIn);
}

void ScriptClients::settle() {
  topology_.settle();
  for (ScriptClient* sender : answered_) {
    Client* client = sender->client();
    if (!(sender->builder_ || sender->driven_) || !client || client->wait) continue;
    client->gatherOutput();
    if (sender->builder_) std::exchange(sender->builder_, nullptr)->answer(client->output);
    sender->reportToDriver(client->output);
    client->output.clear();
    if (client->output.capacity() > limits::kMegabyte) client->output.shrink_to_fit();
  }
  answered_.clear();
  if (!std::exchange(someoneCutOff_, false)) return;
  for (const auto& sender : all_) {
    const Client* client = sender->client();
    if (!client || !client->closing) continue;
    if (sender->builder_) std::exchange(sender->builder_, nullptr)->loseConnection(topology_.now());
    sender->reportToDriver(fmt::format("-{}\r\n", kConnectionDropped));
  }
}

void ScriptClients::collectMessages(StepSink& sink, size_t line) {
  struct Received {
    const ScriptClient* client;
    ScriptClient::Messages messages;
  };
  std::vector<Received> received;
  for (ScriptClient* sender : std::exchange(withNews_, {})) {
    sender->mayHaveNews_ = false;
    // Its output may be the reply that its caller has yet to take.
    if (sender->name() == kMainSetAside) {
      sender->expectNews();
      continue;
    }
    for (ScriptClient::Messages& messages : sender->inbox_) received.push_back({sender, std::move(messages)});
    Client* client = sender->client();
    if (client) client->gatherOutput();
    if (client && !client->output.empty()) {
      const auto output = std::make_shared<const std::string>(std::move(client->output));
      received.push_back({sender, {topology_.now(), std::string(sender->node().name()), {output}}});
    }
    sender->dropMessages();
  }
  std::ranges::stable_sort(
      received, {}, [](const Received& each) { return std::pair(each.messages.at, each.client->serial_); });
  for (const auto& [client, messages] : received) {
    std::string frames;
    for (const SharedFrame& frame : messages.frames) frames += *frame;
    sink.add(messageStep(sink, {client->name(), client->db(), line, messages.at, messages.node}, frames));
  }
}

}  // namespace kvlab
