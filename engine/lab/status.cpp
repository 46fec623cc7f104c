#include "lab/status.hpp"

#include "keyspace/used_memory.hpp"
#include "runtime/client_modes.hpp"

namespace kvlab {
namespace {

// The earliest of the events that it is shown.
struct NextEvent {
  Millis at = kEndOfTime + 1;
  Bytes kind;
  Bytes subject;
  // Of the clock that it is shown times on.
  Millis skew = 0;

  void consider(Millis moment, Bytes eventKind, Bytes eventSubject) {
    if (moment - skew < at) *this = {moment - skew, eventKind, eventSubject, skew};
  }

  void considerDatabase(const Database& db, const Context& context) {
    if (const auto next = db.nextCollection()) consider(next->at, "collection", next->entry->key());
    considerDeadlines(db.deadlines(), context.now, "expiry");
    const KeyEntry* hash = db.fieldDeadlines().earliest();
    if (hash && isPast(hash->value.fieldDeadline, context.now) && context.settings.activeExpiry)
      consider(tickAfter(context.now), "field-collection", hash->key());
    considerDeadlines(db.fieldDeadlines(), context.now, "field-expiry");
  }

  void considerDeadlines(const DeadlineIndex& deadlines, Millis now, Bytes expiry) {
    const KeyEntry* alive = deadlines.firstAliveAt(now);
    const Millis deadline = alive ? deadlines.deadlineOf(*alive) : kEndOfTime;
    if (deadline < kEndOfTime) consider(deadline + 1, expiry, alive->key());
  }
};

void considerNode(NextEvent& next, const Node& node, const ScriptClients& clients) {
  const Server& server = node.server();
  next.skew = server.context().skew;
  if (const auto due = node.link() ? node.link()->nextArrival() : std::nullopt)
    next.consider(*due + next.skew, "replication", "");
  if (node.isStopped()) return;
  if (!server.context().isReplica) {
    for (int index = 0; index < server.keyspace().count(); ++index)
      next.considerDatabase(server.keyspace()[index], server.context());
    if (const auto due = node.disk().nextSave()) next.consider(*due, "snapshot", "");
    if (const auto due = node.disk().nextFlush()) next.consider(*due, "flush", "");
  }
  if (const Client* client = server.waitingRoom().firstToTimeOut()) {
    const auto sender =
        std::ranges::find(clients.all(), client, [](const auto& each) { return each->client(); });
    const Wait& wait = *client->wait;
    // Short of its deadline, and of the events above, only the replica's disk can end a WAITAOF.
    if (wait.keys.empty() && wait.alarm() != wait.deadline) next.consider(*wait.alarm(), "flush", "");
    next.consider(*wait.alarm(), "timeout", sender == clients.all().end() ? "" : (*sender)->name());
  }
}

void writeNextEvent(JsonWriter& json, const Environment& environment) {
  NextEvent next;
  for (const Node* node : environment.topology().nodes()) considerNode(next, *node, environment.clients());
  if (next.kind.empty()) {
    json.null();
    return;
  }
  const auto object = json.object();
  json.field("at", next.at);
  json.field("kind", next.kind);
  json.field("subject", next.subject);
}

void writeClient(JsonWriter& json, const ScriptClient& sender) {
  const auto object = json.object();
  json.field("name", sender.name());
  json.field("db", sender.db());
  json.field("node", (sender.wait() ? sender.node() : sender.nextNode()).name());
  writeModes(json, sender.client() ? modesOf(*sender.client()) : std::vector<Bytes>());
  const Wait* wait = sender.wait();
  if (!wait) {
    json.key("blocked").null();
    return;
  }
  const auto blocked = json.key("blocked").object();
  json.field("command", wait->command->name);
  json.field("until",
             wait->deadline.transform([&](Millis at) { return at - sender.node().server().context().skew; }));
  const auto keys = json.key("keys").array();
  for (const std::string& key : wait->keys) json.value(key);
}

void writeExpiries(JsonWriter& json, const ExpiryLog& log) {
  const auto object = json.object();
  json.field("passive", log.count(ExpiryMechanism::Passive));
  json.field("active", log.count(ExpiryMechanism::Active));
  const auto recent = json.key("recent").array();
  for (const ExpiryLog::Entry& entry : log.recent()) {
    const auto fields = json.object();
    json.field("key", entry.key);
    json.field("db", entry.db);
    json.field("at", entry.at);
    json.field("mechanism", entry.mechanism == ExpiryMechanism::Passive ? "passive" : "active");
  }
}

void writeMemory(JsonWriter& json, const Server& server) {
  const KeyspaceStats& stats = server.keyspace().stats;
  const auto object = json.object();
  json.field("used", memory::used(server.keyspace()));
  json.field("limit", server.context().settings.maxmemory);
  json.field("policy", evictionPolicy(server.context().settings).name);
  json.field("hits", stats.hits);
  json.field("misses", stats.misses);
  json.field("evicted", stats.evictedKeys);
  json.field("expired", stats.expiredKeys);
}

void writeReplica(JsonWriter& json, const ReplicationLink* link) {
  if (!link) return json.null();
  const auto object = json.object();
  json.field("lagMs", link->lag());
  json.field("pending", link->pendingWrites());
}

void writeNode(JsonWriter& json, const Node& node) {
  constexpr std::array<Bytes, 3> kRoles{"primary", "replica", "former"};
  const auto object = json.object();
  json.field("name", node.name());
  json.field("shard", node.shard());
  json.field("role", kRoles[static_cast<size_t>(node.role())]);
  json.field("place", node.topology().placeOf(node));
  json.field("port", node.port());
  json.field("isStopped", node.isStopped());
  json.field("isCutOff", node.isCutOff());
  json.field("refuses", node.isStopped() || node.topology().faults().isDown(node.name()));
  json.field("skewMs", node.server().context().skew);
  json.field("keys", node.server().keyspace().keyCount());
  writeReplica(json.key("behind"), node.upstream());
}

}  // namespace

void writeStatus(JsonWriter& json, const Environment& environment) {
  const Server& server = environment.server();
  const auto object = json.object();
  json.field("now", environment.now());
  json.field("startedAt", environment.startedAt());
  json.field("generation", environment.generation());
  {
    const auto clients = json.key("clients").array();
    for (const auto& sender : environment.clients().all()) writeClient(json, *sender);
  }
  writeNextEvent(json.key("nextEvent"), environment);
  json.field("activeExpiry", server.context().settings.activeExpiry);
  writeExpiries(json.key("expired"), server.expiryLog());
  writeMemory(json.key("memory"), server);
  writeReplica(json.key("replica"), environment.topology().shard(environment.node().shard()).link.get());
  json.field("node", environment.node().name());
  {
    const auto nodes = json.key("nodes").array();
    for (const Node* node : environment.topology().listedNodes()) writeNode(json, *node);
  }
  json.field("faults", environment.topology().faults().all().size());
  json.field("databases", server.context().settings.databases);
  json.field("cluster", server.context().settings.cluster);
  json.field("server", server.context().profile().name);
  const auto denied = json.key("denied").array();
  for (const std::string& name : server.commands().denied()) json.value(name);
}

}  // namespace kvlab
