#include "lab/lab_target.hpp"

#include "lab/lab_directives.hpp"
#include "lab/report/key_scan.hpp"

namespace kvlab {

std::vector<RunClient*> LabTarget::clients() const {
  std::vector<RunClient*> all;
  for (const auto& client : environment_.clients().all()) all.push_back(client.get());
  return all;
}

bool LabTarget::disconnect(Bytes name) {
  ScriptClient* leaving = environment_.clients().find(name);
  if (leaving) environment_.clients().disconnect(*leaving);
  return leaving != nullptr;
}

std::optional<Millis> LabTarget::advance(Millis duration, ShouldPause shouldPause) {
  const Millis start = now();
  if (!environment_.clients().advance(duration, shouldPause)) return std::nullopt;
  return now() - start;
}

std::string LabTarget::obey(Statement& statement, Bytes client, const StepSink& sink, JsonWriter& fields) {
  using Kind = Statement::Kind;
  const Escaping escaping = sink.printing.escaping;
  ScriptClient* sender = environment_.clients().find(client);
  if (statement.kind == Kind::BigKeys || statement.kind == Kind::MemKeys) {
    const ScanMeasure measure = statement.kind == Kind::BigKeys ? ScanMeasure::Length : ScanMeasure::Memory;
    const Server& server = nodeOf(client).server();
    return keyScanReport(server.keyspace()[sender ? sender->db() : 0], measure, server.now(), escaping,
                         fields);
  }
  // A WAIT just above a failure is there to be answered first. A wait for a key is there to be cut short.
  const bool isFailure =
      std::ranges::contains(std::array{Kind::Crash, Kind::Stop, Kind::Partition, Kind::Heal},
                            statement.kind) ||
      (statement.kind == Kind::Failover && nodeOf(client).link());
  if (isFailure && sender && sender->wait() && sender->wait()->isForAcknowledgement()) sender->waitOut({});
  obeyInLab(environment_, statement, nodeOf(client), escaping, fields);
  return {};
}

Bytes LabTarget::nodeFor(const Statement& statement, Bytes client) const {
  const Node& current = nodeOf(client);
  const Node* named = statement.nodeWord > 0
                          ? environment_.topology().find(statement.words[statement.nodeWord].text, current)
                          : nullptr;
  return (named ? *named : current).name();
}

Node& LabTarget::nodeOf(Bytes client) const {
  const ScriptClient* sender = environment_.clients().find(client);
  return sender ? sender->nextNode() : environment_.node();
}

}  // namespace kvlab
