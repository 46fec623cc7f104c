#include "runtime/server.hpp"

namespace kvlab {

void Server::abandonWait(Client& client) {
  if (client.wait) waitingRoom_.release(client);
  client.faulted.reset();
}

void Server::serveWokenClients() {
  wakeWaiters();
  for (; !resumed_.empty(); resumed_.pop_front()) {
    Client* client = findClient(resumed_.front());
    if (!client) continue;
    if (client->wait && client->wait->postponed) resumePostponed(*client);
    readRequests(*client);
  }
  if (tracking_.clientCount() > 0) {
    tracking_.limitTable(nullptr);
    tracking_.broadcast();
  }
  if (!delivery_.hasSlowReaders()) return;
  for (const ClientId id : delivery_.takeSlowReaders()) {
    ++statistics_.outputOverflows;
    close(*findClient(id));
  }
}

void Server::wakeWaitersOfChanged(const DbKey& key) {
  // One that blocks again gets a new ticket, and has had its turn.
  const uint64_t end = waitingRoom_.nextTicket();
  uint64_t ticket = 0;
  while (Client* client = waitingRoom_.nextWaiter(key, ticket)) {
    if (client->wait->ticket >= end) return;
    ticket = client->wait->ticket + 1;
    if (client->closing) continue;
    // An earlier waiter may have taken all there was.
    const KeyEntry* entry = keyspace_[key.db].find(key.key, Lookup::Silent);
    if (!entry && !waitingRoom_.awaitsDeletion(key)) return;
    const bool ready = entry && entry->value.value->type() == client->wait->type;
    if (ready || client->wait->wakesOnDeletion) retry(*client, key.key);
  }
}

void Server::retry(Client& client, std::optional<Bytes> readyKey) {
  const Wait wait = waitingRoom_.release(client);
  std::vector<Bytes> argv(wait.argv.begin(), wait.argv.end());
  if (readyKey && wait.keys.size() > 1 && wait.type != Type::Stream &&
      context_.has(Quirk::ServesOnlyReadyKey)) {
    for (const Bytes key : wait.command->spec->keys.find(argv))
      *std::ranges::find(argv, key.data(), &Bytes::data) = *readyKey;
  }
  // Its user may have lost the right to these keys while it waited.
  if (const auto refusal =
          wait.keys.empty() ? std::nullopt : refusalByAcl(*this, client, *wait.command, argv)) {
    refuse(client, wait.command, *refusal);
    resumed_.push_back(client.id);
  } else if (auto again = invoke(client, *wait.command, argv, Run::Woken)) {
    again->deadline = wait.deadline;
    waitingRoom_.admit(client, *std::move(again));
  } else {
    resumed_.push_back(client.id);
  }
}

void Server::retryKeylessWaits() {
  for (Client* client : openClients()) {
    if (client->wait && client->wait->isForAcknowledgement()) retry(*client);
  }
}

void Server::timeOut(Client& client) {
  if (client.wait->postponed) {
    resumed_.push_back(client.id);
  } else if (client.wait->alarm() == client.wait->deadline || client.closing) {
    unblock(client);
  } else if (client.wait->keys.empty()) {
    retry(client);
  } else {
    waitingRoom_.keyChanged(client.db, client.wait->keys.front());
  }
}

void Server::unblock(Client& client, Bytes error) {
  const Wait wait = waitingRoom_.release(client);
  const size_t replyStart = client.output.size();
  ReplyWriter reply(client.output, client.protocol, context_.work);
  if (error.empty()) {
    wait.giveUp ? wait.giveUp(*this, client, reply) : reply.nullArray();
  } else {
    reply.error(error);
    statistics_.countError(error);
  }
  countCall(client, statistics_.of(*wait.command), !error.empty());
  conclude(client, replyStart, {.command = wait.command, .error = !error.empty()});
  resumed_.push_back(client.id);
}

void Server::endPause() {
  pause_ = {};
  for (const auto& [deadline, client] : waitingRoom_.timeouts()) {
    const bool isFaulted = client->faulted && client->faulted->isHeld;
    if (client->wait->postponed && !isFaulted) resumed_.push_back(client->id);
  }
}

void Server::postpone(Client& client, const Command& command, Argv argv, std::optional<Millis> until) {
  waitingRoom_.admit(
      client,
      {.command = &command, .argv = {argv.begin(), argv.end()}, .deadline = until, .postponed = true});
}

void Server::resumePostponed(Client& client) {
  const Wait wait = waitingRoom_.release(client);
  if (!client.closing) dispatch(client, std::vector<Bytes>(wait.argv.begin(), wait.argv.end()));
}

}  // namespace kvlab
