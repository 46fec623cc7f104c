#include <new>
#include <utility>

#include "base/limits.hpp"
#include "runtime/server.hpp"

namespace kvlab {
namespace {

// A web page can make a browser send a request to a local port, with commands in its body.
bool isHttp(Bytes firstWord) { return isKeyword(firstWord, "POST") || isKeyword(firstWord, "Host:"); }

CommandNotes* notesOf(const Client& client) { return client.observer ? client.observer->notes() : nullptr; }

uint64_t unprocessedBytes(const Client& client) {
  return client.requests.bufferedBytes() + (client.transaction ? client.transaction->bytes : 0);
}

}  // namespace

void Server::execute(Client& client, Argv argv) {
  const Millis start = now();
  dispatch(client, argv);
  serveWokenClients();
  if (now() != start) catchUp();
}

void Server::receive(Client& client, Bytes bytes) {
  if (client.closing) return;
  const Millis start = now();
  try {
    client.requests.append(bytes);
    readRequests(client);
  } catch (const std::bad_alloc&) {
    // The buffers of all clients together have no limit but the module's memory.
    client.requests = {};
    sender_ = nullptr;
    refuse(client, nullptr, "OOM kvlab has run out of memory");
    close(client);
  }
  if (std::cmp_greater(unprocessedBytes(client), context_.settings.clientQueryBufferLimit))
    closeForInput(client);
  serveWokenClients();
  if (now() != start) catchUp();
}

void Server::buffer(Client& client, Bytes bytes) {
  const size_t window = std::exchange(client.outputWindow, 0);
  receive(client, bytes);
  client.outputWindow = window;
}

std::string Server::runUnchecked(Argv argv) {
  Client client;
  client.localAddress = fmt::format("127.0.0.1:{}", peers().port());
  access_.logOut(client);
  const Command* command = commands_.find(argv);
  if (!command || !command->accepts(argv.size()))
    return fmt::format("-{}\r\n", arityError(lowercase(argv[0])));
  invoke(client, *command, argv, Run::First);
  sink()->settle();
  serveWokenClients();
  catchUp();
  return std::move(client.output);
}

void Server::closeForInput(Client& client) {
  if (!client.closing) ++statistics_.inputOverflows;
  close(client);
}

void Server::catchUp() {
  // The background cycle writes, so a pause holds it back.
  if (std::exchange(isTickOverdue_, false) && pause_.end() < now()) {
    tick();
    if (sink()) sink()->settle();
    serveWokenClients();
  }
  advanceTo(now());
}

void Server::readRequests(Client& client) {
  while (!client.wait && !client.closing && !client.isDirecting &&
         client.output.size() < client.outputWindow) {
    Argv argv;
    try {
      argv = client.requests.next(context_.settings.protoMaxBulkLen);
    } catch (const CommandError& error) {
      refuse(client, nullptr, error.message());
      close(client);
    }
    if (argv.empty()) return;
    if (isHttp(argv[0])) {
      close(client);
    } else {
      dispatch(client, argv);
    }
  }
}

void Server::dispatch(Client& client, Argv argv) {
  noteActivity(client);
  Traffic::Totals& traffic = statistics_.traffic.at(now());
  ++traffic.requests;
  traffic.inputBytes += respBytes(argv);
  if (client.observer) client.observer->beforeRequest(client, argv);
  const auto resolved = commands_.resolve(argv);
  client.lastCommand = resolved ? *resolved : resolved.error().command;
  const bool controlsLab = client.lastCommand && client.lastCommand->spec->has(Flag::ControlsLab);
  if (isStopped_ && !controlsLab) return dropConnection(client, kConnectionRefused);
  if (!resolved) {
    if (CommandNotes* notes = notesOf(client); notes && !resolved.error().leftOut.empty())
      notes->noteLeftOut(resolved.error().leftOut, client.db, argv);
    refuse(client, client.lastCommand, resolved.error().message);
    return;
  }
  const bool mayBeFaulted = client.faulted || !service_.faults->empty();
  if (mayBeFaulted && !controlsLab && meetFaults(client, **resolved, argv)) return;
  admit(client, requestOf(*this, client, **resolved, argv));
  // CONFIG SET may have lowered maxmemory, which evicts at once.
  if ((*resolved)->spec->has(Flag::Admin)) makeRoom();
  wakeWaiters();
  if (sink()) sink()->settle();
}

void Server::makeRoom() {
  // A replica evicts only what its primary does.
  if (context_.settings.maxmemory == 0 || context_.isReplica) return;
  // Eviction is a write.
  const bool isPaused = pause_.holdsBack(Flag::Write, now());
  if (!isPaused) evictor_.makeRoom();
  outOfMemory_ = !isPaused && evictor_.isOverLimit();
}

void Server::admit(Client& client, const Request& request) {
  const auto& [command, argv, flags] = request;
  auto refusal = refusalOfSender(*this, client, request);
  if (!refusal && context_.settings.cluster) {
    const Route route = routeOf(*this, client, request);
    if (route.kind != Route::Kind::Here) return reject(client, &command, peers().errorOf(route, client));
  }
  if (!nextWriteError_.empty() && !refusal && hasAny(flags, Flag::Write))
    refusal = std::exchange(nextWriteError_, {});
  if (!refusal) {
    Client* const outer = std::exchange(sender_, &client);
    makeRoom();
    if (tracking_.clientCount() > 0) tracking_.limitTable(&client);
    sender_ = outer;
    refusal = refusalOf(*this, client, request);
  }
  if (refusal) {
    refuse(client, &command, *refusal);
  } else if (pause_.holdsBack(flags, now()) && !command.spec->has(Flag::ControlsLab)) {
    postpone(client, command, argv, pause_.end());
  } else if (client.transaction && !command.spec->has(Flag::NotQueued)) {
    enqueue(client, request);
  } else if (auto wait = invoke(client, command, argv, Run::First)) {
    waitingRoom_.admit(client, *std::move(wait));
  }
}

void Server::enqueue(Client& client, const Request& request) {
  const auto& [command, argv, flags] = request;
  Transaction& transaction = *client.transaction;
  uint64_t bytes = transaction.bytes;
  for (const Bytes word : argv) bytes += memory::kPointer + word.size();
  if (transaction.commands.size() == limits::kWords || bytes > limits::kTransactionBytes) {
    static_assert(limits::kWords == 5'000'000 && limits::kTransactionBytes == 513 * limits::kMegabyte);
    return refuse(client, &command,
                  "ERR the transaction is over kvlab's limit of 5000000 commands or 513 MB");
  }
  if (client.observer) client.observer->beforeCommand(client, command, argv);
  if (CommandNotes* notes = notesOf(client)) notes->noteAccesses(client.db, command, argv);
  // A transaction that EXEC will abort need not keep its commands.
  if (!transaction.spoiled && !client.watchBroken) {
    transaction.commands.push_back({&command, {argv.begin(), argv.end()}});
    transaction.flags |= flags;
    transaction.bytes = bytes;
  }
  const size_t replyStart = client.output.size();
  ReplyWriter(client.output, client.protocol, context_.work).status("QUEUED");
  conclude(client, replyStart, {.command = &command, .queued = true});
  if (std::cmp_greater(transaction.bytes, context_.settings.clientQueryBufferLimit)) closeForInput(client);
}

void Server::refuse(Client& client, const Command* command, Bytes message) {
  if (!command || !command->spec->has(Flag::RunsTransaction)) return reject(client, command, message);
  constexpr Bytes kPlainCode = "ERR ";
  if (message.starts_with(kPlainCode)) message.remove_prefix(kPlainCode.size());
  reject(client, command, fmt::format("EXECABORT Transaction discarded because of: {}", message));
}

void Server::reject(Client& client, const Command* command, Bytes error) {
  if (client.transaction) client.transaction->spoiled = true;
  if (command) ++statistics_.of(*command).rejected;
  if (command && command->spec->has(Flag::RunsTransaction)) {
    client.transaction.reset();
    watches_.clear(client);
  }
  statistics_.countError(error);
  const size_t replyStart = client.output.size();
  ReplyWriter(client.output, client.protocol, context_.work).error(error);
  conclude(client, replyStart, {.error = true});
}

void Server::conclude(Client& client, size_t replyStart, const Outcome& outcome) {
  if (client.losesReply && !client.transaction) return loseReply(client, replyStart, outcome);
  client.faulted.reset();
  if (client.askingFor > 0 && !client.transaction) --client.askingFor;
  if (client.replyMode != ReplyMode::On) {
    const bool isMessage =
        outcome.command && !outcome.queued && outcome.command->spec->has(Flag::RepliesWithMessages);
    if (!isMessage) client.output.resize(replyStart);
    if (client.replyMode == ReplyMode::SkipThis) client.replyMode = ReplyMode::On;
    if (client.replyMode == ReplyMode::SkipNext) client.replyMode = ReplyMode::SkipThis;
  }
  if (client.tracking.isExcepted && !client.transaction)
    client.tracking.isExcepted =
        client.lastCommand && client.lastCommand->spec->has(Flag::KeepsCachingChoice);
  noteActivity(client);
  statistics_.traffic.at(now()).outputBytes += client.output.size() - replyStart;
  if (!client.observer) return;
  client.observer->afterCommand(client, outcome);
  client.observer->afterReply(client, replyStart, outcome);
}

}  // namespace kvlab
