#include "base/version.hpp"
#include "persistence/rdb/payload.hpp"
#include "persistence/rdb/rdb.hpp"
#include "persistence/rdb/unobserved.hpp"
#include "persistence/rdb/values.hpp"

namespace kvlab::rdb {
namespace {

void writeNote(Writer& out, Bytes name, const Element& value) {
  out.opcode(Opcode::Note);
  out.string(name);
  out.string(value);
}

void writeDatabase(Writer& out, const Database& db, const Context& context) {
  const EvictionPolicy::Order order = evictionPolicy(context.settings).order;
  out.opcode(Opcode::SelectDatabase);
  out.number(static_cast<uint64_t>(db.index()));
  out.opcode(Opcode::TableSizes);
  out.number(db.size());
  out.number(db.deadlines().size());
  for (const KeyEntry& entry : db.keys()) {
    const Record& record = entry.value;
    if (record.hasDeadline()) {
      out.opcode(Opcode::DeadlineMillis);
      out.time(record.deadline);
    }
    if (order == EvictionPolicy::Order::LastUse || order == EvictionPolicy::Order::LastChange) {
      out.opcode(Opcode::IdleSeconds);
      out.number(record.access.idleSeconds(context.now));
    } else if (order == EvictionPolicy::Order::Frequency) {
      out.opcode(Opcode::Frequency);
      out.fixed(static_cast<uint64_t>(record.access.frequency(context)), 1);
    }
    out.type(storedTypeOf(*record.value));
    out.string(entry.key());
    writeValue(out, *record.value);
  }
}

}  // namespace

std::string save(Server& server) {
  const Unobserved unobserved(server.context(), Unobserved::Work::Uncounted);
  return saveAsWork(server);
}

std::string saveAsWork(Server& server) {
  const Unobserved unobserved(server.context(), Unobserved::Work::Counted);
  Writer out(server.context());
  out.raw(concat({"REDIS00", Decimal(kVersion)}));
  writeNote(out, "redis-ver", kRedisVersion);
  writeNote(out, "redis-bits", Element(int64_t{64}));
  writeNote(out, "ctime", Element(server.now() / 1000));
  writeNote(out, "used-mem", Element(static_cast<int64_t>(server.keyspace().memory())));
  writeNote(out, "aof-base", Element(int64_t{0}));
  writeLibraries(out, server);
  for (int index = 0; index < Keyspace::kDatabases; ++index) {
    const Database& db = server.keyspace()[index];
    if (db.size() > 0) writeDatabase(out, db, server.context());
  }
  out.opcode(Opcode::End);
  return out.seal();
}

}  // namespace kvlab::rdb
