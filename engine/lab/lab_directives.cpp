#include "lab/lab_directives.hpp"

#include <new>

#include "lab/report/directive_result.hpp"
#include "lab/script/directives.hpp"
#include "lab/script/fault_words.hpp"
#include "lab/script/reader.hpp"

namespace kvlab {
namespace {

// 0 if no other database is in use.
int otherDatabaseInUse(const Server& server) {
  for (int index = 1; index < server.keyspace().count(); ++index) {
    if (server.keyspace()[index].size() > 0) return index;
  }
  for (const Client* client : server.openClients()) {
    if (client->db != 0) return client->db;
  }
  return 0;
}

// A directive that is being done.
struct LabDirective {
  Environment& lab;
  Topology& topology;
  Statement& statement;
  Node& node;
  Escaping escaping;
  JsonWriter& fields;

  void refuse(Remark remark, Bytes subject = "") const {
    statement.remark(remark, statement.words.back().source, subject);
  }
  const Topology::Shard& shard() const { return topology.shard(node.shard()); }

  void changeServer() const {
    const Profile& profile = *findProfile(lowercase(statement.words[1].text));
    if (const auto key = lab.answerAs(profile)) refuse(Remark::KeyBeyondServer, *key);
    fields.field("server", profile.name);
  }

  // False, with a refusal, if there cannot be so many.
  bool addShards(size_t count) const {
    if (count < topology.shardCount()) {
      refuse(Remark::LayoutIsSet);
    } else if (count > 1 && lab.hasDumpFile()) {
      refuse(Remark::OneDumpFile);
    } else {
      topology.addShards(count);
    }
    return statement.kind != Statement::Kind::Invalid;
  }

  void formCluster() const {
    if (!topology.cluster() && topology.shardCount() > 1) return refuse(Remark::LayoutIsSet);
    const Topology::Shard& first = topology.shard(0);
    if (const int index = otherDatabaseInUse(first.primary->server()))
      return refuse(Remark::OtherDatabases, Decimal(index));
    const size_t count = statement.count.value_or(topology.shardCount());
    const bool changes = !topology.cluster() || count != topology.shardCount();
    if (!addShards(count)) return;
    if (changes) topology.formCluster();
    if (count > 1) fields.field("nodes", count);
  }

  void addServers() const {
    if (topology.cluster()) return refuse(Remark::LayoutIsSet);
    if (addShards(*statement.count)) fields.field("nodes", *statement.count);
  }

  void replicate() const {
    const Node* second = shard().second;
    if (second && second->role() == Node::Role::Former && !second->isStopped())
      return refuse(Remark::FormerPrimaryRuns, second->name());
    if (shard().primary->isStopped()) return refuse(Remark::NodeIsStopped, shard().primary->name());
    topology.replicate(node.shard(), statement.duration);
    lab.clients().advance(0);
    fields.field("lagMs", statement.duration);
  }

  void restart(Node& target) const {
    const bool rejoins = target.role() == Node::Role::Former && target.isStopped();
    const Restart restart = topology.restart(target);
    lab.clients().reconnect(restart, target, target);
    if (rejoins) topology.replicate(target.shard(), shard().lag);
    writeRestart(fields, restart, target.server(), escaping);
    if (rejoins) fields.field("rejoins", true);
  }

  // After a failover the name is the successor's, but what is stopped is the machine that had it.
  void start() const {
    Node* second = shard().second;
    const bool meansFormer = !node.isStopped() && second && second->role() == Node::Role::Former;
    Node& target = meansFormer ? *second : node;
    if (target.isStopped()) restart(target);
  }

  void failOver() const {
    if (!shard().link) return refuse(Remark::NoReplica);
    Node& former = *shard().primary;
    Node& successor = *shard().second;
    if (successor.isStopped()) return refuse(Remark::NodeIsStopped, successor.name());
    const Restart restart = topology.failOver(node.shard());
    lab.clients().reconnect(restart, former, successor);
    writeRestart(fields, restart, successor.server(), escaping);
  }

  void skew() const {
    const Millis moment = node.server().now() + statement.duration;
    if (moment < 0 || moment > kEndOfTime) return refuse(Remark::ClockLimit);
    topology.skew(node, statement.duration);
    fields.field("skewMs", node.server().context().skew);
  }

  // As `redis-cli --cluster reshard` does it, one key at a time.
  void migrate() const {
    Cluster* cluster = topology.cluster();
    if (!cluster) return refuse(Remark::NoCluster);
    const int slot = statement.slot;
    Node& source = *topology.shard(cluster->ownerOf(slot)).primary;
    const Node& target = *shard().primary;
    for (const Node* end : {static_cast<const Node*>(&source), &target}) {
      if (end->isStopped() || end->isCutOff()) return refuse(Remark::NodeIsStopped, end->name());
    }
    std::map<int, size_t>& migrating = cluster->movesOf(source.shard()).migrating;
    if (migrating.contains(slot) && migrating[slot] != target.shard()) {
      return refuse(Remark::SlotIsMoving, topology.shard(migrating[slot]).primary->name());
    }
    const std::vector<std::string> keys =
        &source == &target ? std::vector<std::string>() : source.keysInSlot(slot);
    const size_t moved = std::min(keys.size(), statement.count.value_or(SIZE_MAX));
    migrating[slot] = target.shard();
    cluster->movesOf(target.shard()).importing[slot] = source.shard();
    for (const Bytes key : std::span(keys).first(moved)) {
      const std::string reply = source.server().runUnchecked(
          std::array<Bytes, 7>{"MIGRATE", "127.0.0.1", Decimal(target.port()), key, "0", "0", "REPLACE"});
      lab.clients().settle();
      if (reply.starts_with('-'))
        return refuse(Remark::MigrationFailed, Bytes(reply).substr(1, reply.size() - 3));
    }
    const bool isDone = !statement.count || &source == &target;
    if (isDone) {
      migrating.erase(slot);
      cluster->movesOf(target.shard()).importing.erase(slot);
      cluster->assign(slot, target.shard());
    }
    fields.field("slot", slot);
    fields.field("from", source.name());
    fields.field("to", target.name());
    fields.field("moved", moved);
    fields.field("left", isDone ? std::nullopt : std::optional(keys.size() - moved));
  }

  void setFault() const {
    auto [fault, removes] = readFault(statement);
    if (removes) return topology.removeFaults(fault.name);
    if (topology.faults().all().size() == limits::kFaults) return refuse(Remark::TooManyFaults);
    if (!fault.node.empty()) {
      const Node* named = topology.find(fault.node, node);
      if (!named) return refuse(Remark::UnknownNode, fault.node);
      fault.node = named->name();
    }
    topology.addFault(std::move(fault));
  }

  void obey() const {
    using enum Statement::Kind;
    switch (statement.kind) {
      case Cluster:
        return formCluster();
      case Nodes:
        return addServers();
      case Node:
        return lab.clients().choose(node);
      case Replica:
        return replicate();
      case Crash:
        return restart(node);
      case Failover:
        return failOver();
      case Stop:
        return topology.stop(node);
      case Start:
        return start();
      case Partition:
        return topology.cutOff(node);
      case Heal:
        return writeLostWrites(fields, topology.heal(), escaping);
      case Skew:
        return skew();
      case Migrate:
        return migrate();
      case Fault:
        return setFault();
      case As:
        return changeServer();
      case Deny:
        return lab.deny(deniedBy(statement));
      case Reset:
        return lab.reset();
      default:
        return refuse(Remark::NotForClients, statement.words[0].text);
    }
  }
};

std::string lineOfWords(Argv words) {
  if (words.size() == 1) return std::string(words[0]);
  std::string line;
  for (const Bytes word : words) {
    const bool isPlain = !word.empty() && std::ranges::all_of(word, [](char byte) {
      return isDigit(byte) || isLower(toLower(byte)) || Bytes(":-+.=").contains(byte);
    });
    isPlain ? void(line += word) : appendQuoted(line, word, Escaping::Bytewise);
    line += ' ';
  }
  return line;
}

}  // namespace

void obeyInLab(Environment& lab, Statement& statement, Node& current, Escaping escaping, JsonWriter& fields) {
  Node* node = &current;
  if (statement.nodeWord > 0) {
    const ScriptWord& name = statement.words[statement.nodeWord];
    node = lab.topology().find(name.text, current);
    if (!node) return statement.remark(Remark::UnknownNode, name);
  }
  LabDirective{lab, lab.topology(), statement, *node, escaping, fields}.obey();
  lab.clients().settle();
}

std::optional<Diagnostic> direct(Environment& lab, Argv words, Node& current) {
  using Kind = Statement::Kind;
  const std::string line = lineOfWords(words);
  ScriptReader reader(line);
  std::optional<Statement> statement = reader.next();
  if (!statement || statement->words.empty() || statement->kind == Kind::Command || reader.next())
    return Diagnostic(Remark::UnknownDirective, 1, words[0]);
  JsonWriter unread;
  try {
    if (statement->kind == Kind::Node) {
      statement->remark(Remark::NotForClients, statement->words[0]);
    } else if (statement->kind == Kind::Advance) {
      if (!lab.clients().advance(statement->duration)) return Diagnostic(Remark::ClockLimit, 1, "");
    } else if (statement->kind != Kind::Invalid) {
      obeyInLab(lab, *statement, current, Escaping::Bytewise, unread);
    }
  } catch (const std::bad_alloc&) {
    return Diagnostic(Remark::OutOfMemory, 1, "");
  }
  if (statement->kind != Kind::Invalid) return std::nullopt;
  return *std::ranges::find(statement->diagnostics, false, &Diagnostic::isWarning);
}

std::string directForCommand(Environment& lab, const std::vector<std::string>& argv, Node& current) {
  const std::vector<Bytes> words(argv.begin() + 1, argv.end());
  const std::optional<Diagnostic> refusal = direct(lab, words, current);
  if (!refusal) return {};
  std::string cause(refusal->id());
  std::ranges::replace(cause, '-', ' ');
  const DirectiveSpec* spec = findDirective(words[0].substr(0, words[0].find(' ')));
  return fmt::format("ERR {}{}{}. The form is KVLAB {}", cause, refusal->subject.empty() ? "" : ": ",
                     refusal->subject, spec ? spec->syntax : ":directive, such as KVLAB :advance 5m");
}

}  // namespace kvlab
