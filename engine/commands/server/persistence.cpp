#include "nodes/node.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::server {
namespace {

constexpr Flag kDiskFlags = Flag::Admin | Flag::NoScript | Flag::NoAsyncLoading;

constexpr CommandSpec kSave{
    .syntax = "SAVE",
    .since = "1.0.0",
    .flags = kDiskFlags | Flag::NoMulti,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Scanned}}},
    .summary = "Writes a snapshot to the lab's disk. Every other client waits meanwhile.",
};

void saveNow(Call& call) {
  if (!call.server.node().disk().save(SnapshotFile::Writer::MainThread)) fail("ERR");
  call.measure(Quantity::Scanned, call.server.keyspace().keyCount());
  call.reply.ok();
}

constexpr OptionVersion kBgsaveOptionVersions[] = {{"SCHEDULE", "3.2.2"}};

constexpr CommandSpec kBgsave{
    .syntax = "BGSAVE [SCHEDULE]",
    .since = "1.0.0",
    .optionVersions = kBgsaveOptionVersions,
    .flags = kDiskFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Has a snapshot written in the background. In the lab that takes no time.",
};

void bgsave(Call& call) {
  const bool cancels = !call.args.accept("SCHEDULE") && call.args.accept("CANCEL");
  call.args.finish();
  // In the lab a save takes no time.
  if (cancels) fail("ERR Background saving is currently not in progress or scheduled");
  call.server.node().disk().saveSoon();
  call.reply.status(call.canBlock ? "Background saving started" : "Background saving scheduled");
}

constexpr CommandSpec kBgrewriteaof{
    .syntax = "BGREWRITEAOF",
    .since = "1.0.0",
    .flags = kDiskFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Has the append-only log replaced by a snapshot of the data. In the lab that takes no time.",
};

void bgrewriteaof(Call& call) {
  call.server.node().disk().rewriteSoon();
  call.reply.status(
      fmt::format("Background append only file rewriting {}", call.canBlock ? "started" : "scheduled"));
}

constexpr CommandSpec kLastsave{
    .syntax = "LASTSAVE",
    .since = "1.0.0",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .categories = Category::Admin | Category::Dangerous,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(1)",
    .summary = "The Unix time of the last snapshot, or of the server's start.",
};

void lastsave(Call& call) {
  call.reply.vary(Source::Clock, rule::AnyNumber{});
  call.reply.integer(call.server.node().disk().snapshot().savedAt() / 1000);
}

constexpr OptionVersion kShutdownOptionVersions[] = {
    {"NOW", "7.0.0"},
    {"FORCE", "7.0.0"},
    {"ABORT", "7.0.0"},
};

constexpr CommandSpec kShutdown{
    .syntax = "SHUTDOWN [NOSAVE|SAVE] [NOW] [FORCE] [ABORT]",
    .since = "1.0.0",
    .optionVersions = kShutdownOptionVersions,
    .flags = Flag::Admin | Flag::NoScript | Flag::Loading | Flag::Stale | Flag::NoMulti | Flag::AllowBusy,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Ends `kvlab serve` or the prompt. With save points, or SAVE, it writes a snapshot first.",
};

struct ShutdownOptions {
  bool save = false;
  bool noSave = false;
  // Redis would otherwise wait for its replicas.
  bool now = false;
  bool force = false;
  bool abort = false;
  // Both are about a cluster's other nodes.
  bool safe = false;
  bool failsOver = false;
};

ShutdownOptions readShutdownOptions(Args& args) {
  ShutdownOptions options;
  while (!args.done()) {
    if (args.accept("SAVE")) {
      options.save = true;
    } else if (args.accept("NOSAVE")) {
      options.noSave = true;
    } else if (args.accept("NOW")) {
      options.now = true;
    } else if (args.accept("FORCE")) {
      options.force = true;
    } else if (args.accept("SAFE")) {
      options.safe = true;
    } else if (args.accept("FAILOVER")) {
      options.failsOver = true;
    } else if (args.accept("ABORT")) {
      options.abort = true;
    } else {
      fail(kSyntaxError);
    }
  }
  const bool hasOther =
      options.save || options.noSave || options.now || options.force || options.safe || options.failsOver;
  if ((options.abort && hasOther) || (options.save && options.noSave)) fail(kSyntaxError);
  return options;
}

void shutDown(Call& call) {
  const ShutdownOptions options = readShutdownOptions(call.args);
  if (options.abort) fail("ERR No shutdown in progress.");
  if (options.failsOver && !call.context.settings.cluster)
    fail("ERR SHUTDOWN FAILOVER is only supported in cluster mode.");
  Process* process = call.context.process;
  if (!process) fail("ERR SHUTDOWN ends `kvlab serve` or the prompt, and this lab has no process of its own");
  const bool saves = options.save || (!options.noSave && !call.context.settings.savePoints.empty());
  if (saves && !call.server.node().disk().save() && !options.force)
    fail("ERR Errors trying to SHUTDOWN. Check logs.");
  // There is no reply: the connection closes.
  for (Client* client : call.server.openClients()) call.server.close(*client);
  process->shutDown();
}

}  // namespace

std::span<const Command> persistenceCommands() {
  static constexpr Command kCommands[] = {{kSave, saveNow},
                                          {kBgsave, bgsave},
                                          {kBgrewriteaof, bgrewriteaof},
                                          {kLastsave, lastsave},
                                          {kShutdown, shutDown}};
  return kCommands;
}

}  // namespace kvlab::commands::server
