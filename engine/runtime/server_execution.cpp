#include <new>
#include <utility>

#include "runtime/server.hpp"

namespace kvlab {

std::optional<Wait> Server::invoke(Client& client, const Command& command, Argv argv, Run run) {
  if (client.observer) client.observer->beforeCommand(client, command, argv);
  context_.work.reset();
  innerCommands_.clear();
  if (context_.tracer) context_.work.trace = context_.tracer->trace();
  size_t replyStart = client.output.size();
  ReplyWriter reply(client.output, client.protocol, context_.work);
  Outcome outcome{.command = &command};

  const uint64_t offset = lastEffect_.offset;
  client.executing = true;
  Client* const outer = std::exchange(sender_, &client);
  notes_ = client.observer ? client.observer->notes() : nullptr;
  std::optional<Wait> wait = perform(client, argv, reply, outcome, run);
  notes_ = nullptr;
  sender_ = outer;
  client.executing = false;
  if (lastEffect_.offset != offset) client.lastWrite = lastEffect_;
  context_.recordsAccess = true;
  context_.work.trace = nullptr;
  context_.tracer = nullptr;

  outcome.work = &context_.work;
  outcome.stalledMicros = stalledMicros_;
  outcome.conversions.swap(conversions_);
  outcome.innerCommands = innerCommands_;
  if (!client.heldMessages.empty() && context_.has(Quirk::OwnMessagesFirst)) {
    client.output.insert(replyStart, client.heldMessages);
    replyStart += std::exchange(client.heldMessages, {}).size();
  }
  if (!wait) {
    conclude(client, replyStart, outcome);
  } else if (client.observer) {
    client.observer->afterCommand(client, outcome);
  }
  if (!client.heldMessages.empty()) client.output += std::exchange(client.heldMessages, {});
  if (!client.owedInvalidations.empty()) tracking_.sendOwed(client);
  if (stalledMicros_ > 0) {
    passStalledTime();
    noteActivity(client);
  }
  return wait;
}

bool Server::runNested(Client& client, const Command& command, Argv argv, ReplyWriter& reply,
                       Measures* measures) {
  Outcome outcome{.command = &command};
  if (!std::ranges::contains(innerCommands_, &command)) innerCommands_.push_back(&command);
  // A script has a client of its own.
  const bool wasInScript = std::exchange(context_.isInScript, &client != sender_);
  perform(client, argv, reply, outcome, Run::Nested);
  if (measures) *measures = outcome.measures;
  context_.isInScript = wasInScript;
  return !outcome.error;
}

std::optional<Wait> Server::perform(Client& client, Argv argv, ReplyWriter& reply, Outcome& outcome,
                                    Run run) {
  const Command& command = *outcome.command;
  const double microsBefore = (run == Run::Nested ? context_.work.estimateMicros() : 0) + stalledMicros_;
  ++context_.work.commands;
  context_.conversion.reset();
  context_.soughtForWriting = nullptr;
  keyspace_.stats.touched = false;
  context_.recordsAccess = !client.noTouch || command.spec->has(Flag::AlwaysTouches);
  reply.setProfile(context_.profile());
  Call call{.command = command,
            .args = Args(argv, command.nameWords, context_.profile(), command.foreignOptions),
            .reply = reply,
            .db = keyspace_[client.db],
            .context = context_,
            .client = client,
            .server = *this,
            .measures = outcome.measures,
            .notes = notes_,
            .canBlock = run != Run::Nested,
            .inScript = client.address == "lua",
            .hasWaited = run == Run::Woken};
  const auto replyWithError = [&](Bytes message) {
    reply.discard();
    if (call.errorHasLines) {
      reply.errorOfLines(message);
    } else {
      reply.error(message);
    }
    if (!call.passesErrorOn) statistics_.countError(message);
    outcome.error = true;
  };
  if (call.notes) call.notes->begin(call);
  try {
    command.handler(call);
  } catch (const CommandError& error) {
    replyWithError(context_.profile().word(error.message()));
  } catch (const std::bad_alloc&) {
    replyWithError("OOM kvlab has run out of memory");
  }
  if (call.notes) call.notes->end(call);

  // What ran inside EXEC or a script has emitted its own effect by now, and cleared the flag.
  if (std::exchange(keyspace_.stats.touched, false) || call.isEffect) emitEffectOf(call);
  if (std::exchange(context_.rehashEnded, false)) {
    for (const Bytes key : command.spec->keys.find(argv)) call.db.recountMemory(key);
  }
  if (!monitors_.empty() && run != Run::Woken && !command.spec->has(Flag::Admin | Flag::SkipMonitor)) {
    monitors_.show(client, command, argv);
  }
  if (tracking_.clientCount() > 0 && sender_) tracking_.noteReads(*sender_, command, argv);
  if (call.wait) return std::move(call.wait);
  const double micros = context_.work.estimateMicros() + stalledMicros_ - microsBefore;
  CommandCounts& counts = statistics_.of(command);
  measure(call, counts, micros, reply.size());
  countCall(client, counts, outcome.error);
  slowLog_.consider(client, command, argv, micros);
  if (context_.has(Quirk::LogsLargeTraffic) && !call.inScript) {
    largeRequestLog_.consider(client, command, argv, static_cast<double>(respBytes(argv)));
    largeReplyLog_.consider(client, command, argv, static_cast<double>(reply.size()));
  }
  return std::nullopt;
}

void Server::countCall(Client& client, CommandCounts& counts, bool failed) {
  ++counts.calls;
  counts.failed += failed ? 1 : 0;
  ++statistics_.traffic.at(now()).commands;
  ++client.commandsRun;
}

void Server::passStalledTime() {
  const double millis = (std::exchange(stalledMicros_, 0) + std::exchange(countedStallMicros_, 0)) / 1000;
  const Millis nextTick = tickAfter(now());
  const std::optional<Millis> busyTick = keyspace_.nextBusyTick();
  context_.now += static_cast<Millis>(std::min(millis, static_cast<double>(kEndOfTime - now())));
  if (sink() && now() >= nextTick) sink()->missedTick();
  isTickOverdue_ = isTickOverdue_ || (busyTick && *busyTick <= now());
}

}  // namespace kvlab
