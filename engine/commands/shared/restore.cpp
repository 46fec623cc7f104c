#include "commands/shared/restore.hpp"

#include "persistence/rdb/payload.hpp"

namespace kvlab::commands {
namespace {

struct RestoreOptions {
  bool replaces = false;
  bool isAbsolute = false;
  std::optional<int64_t> idleSeconds;
  std::optional<int64_t> frequency;

  explicit RestoreOptions(Args& args) {
    while (!args.done()) {
      if (args.accept("REPLACE")) {
        replaces = true;
      } else if (args.accept("ABSTTL")) {
        isAbsolute = true;
      } else if (!frequency && args.accept("IDLETIME", 1)) {
        idleSeconds = args.take<int64_t>();
        if (idleSeconds < 0) fail("ERR Invalid IDLETIME value, must be >= 0");
      } else if (!idleSeconds && args.accept("FREQ", 1)) {
        frequency = args.take<int64_t>();
        if (frequency < 0 || frequency > UINT8_MAX) fail("ERR Invalid FREQ value, must be >= 0 and <= 255");
      } else {
        fail(kSyntaxError);
      }
    }
  }
};

}  // namespace

void restoreKey(Call& call) {
  const auto [key, ttlWord, payload] = call.args.take<Key, Bytes, Bytes>();
  const RestoreOptions options(call.args);
  Database& db = call.db;
  if (db.find(key, Lookup::Write) && !options.replaces) fail("BUSYKEY Target key name already exists.");
  const int64_t ttl = toInteger(ttlWord);
  if (ttl < 0) fail("ERR Invalid TTL value, must be >= 0");
  Record record{.value = rdb::restore(call.context, payload),
                .access = AccessStamp::restored(call.context, options.idleSeconds, options.frequency)};
  call.measure(Quantity::ResultLength, record.value->length());

  // Redis lets the sum wrap around, into the past.
  if (ttl > 0) record.deadline = options.isAbsolute ? ttl : checkedSum(call.now(), ttl).value_or(0);
  if (call.notes && ttl > 0) call.notes->noteDeadline(record.deadline, options.isAbsolute);
  if (record.hasDeadline() && record.deadline <= call.now()) {
    db.remove(key);
    db.countExpiredKey();
    return call.reply.ok();
  }
  const Type type = record.value->type();
  const std::optional<Type> replaced = db.discard(key);
  db.restore(key, std::move(record));
  db.notify(key, {EventClass::Generic, "restore"});
  if (replaced) db.notifyOverwritten(key, replaced != type);
  call.reply.ok();
}

}  // namespace kvlab::commands
