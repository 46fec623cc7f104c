#include "runtime/server.hpp"

namespace kvlab {

void Server::emit(const Effect& effect) {
  if (sink()) lastEffect_ = {sink()->record(effect), effect.at};
}

void Server::emitRemoval(int db, Bytes key) {
  const Bytes argv[] = {"DEL", key};
  emit({Effect::Kind::Upkeep, now(), db, argv});
}

void Server::emitEffectOf(const Call& call) {
  const CommandSpec& spec = *call.command.spec;
  // DEBUG's changes stay on this server.
  if (spec.has(Flag::Admin) && !spec.has(Flag::Write)) return;
  keyspace_.stats.changes += call.changes.value_or(spec.has(Flag::Write | Flag::MayReplicate) ? 1 : 0);
  const std::vector<Bytes> substitute(call.substitute.begin(), call.substitute.end());
  emit({.kind = spec.has(Flag::Write) ? Effect::Kind::Write : Effect::Kind::Upkeep,
        .at = now(),
        .db = call.db.index(),
        .argv = substitute.empty() ? call.args.all() : substitute,
        .targets = call.client.effectTargets});
}

void Server::replay(Client& client, const Effect& effect) {
  context_.now = effect.at;
  if (effect.kind == Effect::Kind::FieldExpiry) {
    keyspace_[effect.db].expireFields(effect.argv[0]);
    return;
  }
  client.db = effect.db;
  client.output.clear();
  ReplyWriter reply(client.output, client.protocol, context_.work);
  runNested(client, *commands_.find(effect.argv), effect.argv, reply);
  conversions_.clear();
}

void Server::beginService(const Service& service, Millis now) {
  service_ = service;
  context_.now = now;
  lastEffect_ = {};
  // What it has replayed is in no snapshot, so save points count it.
  resetStatistics();
  expiryLog_ = {};
  for (SlowLog* log : {&slowLog_, &largeRequestLog_, &largeReplyLog_}) log->clear();
}

}  // namespace kvlab
