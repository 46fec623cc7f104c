#include "commands/server/family.hpp"
#include "commands/shared/database_index.hpp"
#include "persistence/node.hpp"

namespace kvlab::commands::server {
namespace {

constexpr CommandSpec kDbsize{
    .syntax = "DBSIZE",
    .flags = Flag::ReadOnly | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "How many keys the database holds, expired ones that are not yet freed included.",
};

void dbsize(Call& call) { call.reply.integer(call.db.size()); }

Freeing readFreeing(Call& call) {
  if (call.args.done()) return lazyIf(call.context.settings.lazyfreeLazyUserFlush);
  const bool inBackground = call.args.accept("ASYNC");
  if (!inBackground) call.args.accept("SYNC");
  call.args.finish();
  return inBackground ? Freeing::InBackground : Freeing::Now;
}

constexpr CommandSpec kFlushdb{
    .syntax = "FLUSHDB [ASYNC|SYNC]",
    .flags = Flag::Write,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::KeysInDatabase}}},
    .summary = "Deletes every key of this database.",
};

void flushdb(Call& call) {
  const Freeing freeing = readFreeing(call);
  call.countChanges(call.db.size());
  call.db.clear(freeing);
  call.reply.ok();
}

constexpr CommandSpec kFlushall{
    .syntax = "FLUSHALL [ASYNC|SYNC]",
    .flags = Flag::Write,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::KeysRemoved}}},
    .summary = "Deletes every key of every database.",
};

void flushall(Call& call) {
  const Freeing freeing = readFreeing(call);
  const size_t removed = call.server.keyspace().keyCount();
  for (int index = 0; index < Keyspace::kDatabases; ++index) call.server.keyspace()[index].clear(freeing);
  call.measure(Quantity::KeysRemoved, removed);
  // Or a restart would bring it all back. A server that replays has no disk.
  const bool saves = call.server.sink() && !call.context.settings.savePoints.empty();
  if (saves) Node::of(call.server).saveWithinWrite();
  call.countChanges(saves ? 0 : removed);
  call.reply.ok();
}

constexpr CommandSpec kSwapdb{
    .syntax = "SWAPDB index1 index2",
    .flags = Flag::Write | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::WatchedKeys}}},
    .summary = "Exchanges the keys of two databases, for all connections at once.",
};

void swapdb(Call& call) {
  refuseInCluster(call);
  const int64_t first = toDatabaseNumber(call.args.take<Bytes>(), "ERR invalid first DB index");
  const int64_t second = toDatabaseNumber(call.args.take<Bytes>(), "ERR invalid second DB index");
  Server& server = call.server;
  const size_t watched = server.watches().watchedKeys() + server.waitingRoom().awaitedKeys();
  call.measure(Quantity::WatchedKeys, watched);
  call.context.work.followed += watched;
  server.swapDatabases(existingDatabase(first), existingDatabase(second));
  call.countChanges(1);
  call.reply.ok();
}

}  // namespace

std::span<const Command> databaseCommands() {
  static constexpr Command kCommands[] = {
      {kDbsize, dbsize}, {kFlushdb, flushdb}, {kFlushall, flushall}, {kSwapdb, swapdb}};
  return kCommands;
}

}  // namespace kvlab::commands::server
