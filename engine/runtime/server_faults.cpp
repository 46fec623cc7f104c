// What a server does to its clients when it fails on demand.
#include <utility>

#include "runtime/server.hpp"

namespace kvlab {

bool Server::meetFaults(Client& client, const Command& command, Argv argv) {
  using Action = Fault::Action;
  Client::Faulted& faulted = client.faulted ? *client.faulted : client.faulted.emplace(Client::Faulted{});
  const Faults::Attempt attempt{
      command, argv, client.observer ? client.observer->nameOf(client) : client.name, peers().name()};
  const auto hold = [&](std::optional<Millis> until) {
    faulted.isHeld = true;
    postpone(client, command, argv, until);
    return true;
  };
  for (faulted.isHeld = false;;) {
    switch (std::exchange(faulted.action, Action::None)) {
      case Action::Error:
        reject(client, &command, std::exchange(faulted.error, {}));
        return true;
      case Action::Drop:
        dropConnection(client, kConnectionDropped);
        return true;
      case Action::Down:
        dropConnection(client, kConnectionRefused);
        return true;
      case Action::Silence:
        if (service_.faults->has(faulted.last)) return hold(std::nullopt);
        break;
      case Action::LoseReply:
        client.losesReply = true;
        break;
      case Action::None:
        break;
    }
    const auto struck = service_.faults->strike(attempt, faulted.last);
    if (!struck) break;
    const Fault& fault = struck->fault;
    faulted = {.last = struck->id, .action = fault.action, .error = fault.error};
    if (fault.delay > 0) return hold(std::min(now() + fault.delay, kEndOfTime));
  }
  // CLIENT PAUSE may yet send the request round again, and no fault may count it twice.
  faulted.last = std::numeric_limits<Faults::Id>::max();
  return false;
}

void Server::resumeSilenced() {
  for (const Client* client : openClients()) {
    const bool isSilenced = client->wait && client->wait->postponed && !client->wait->deadline;
    if (isSilenced && !service_.faults->has(client->faulted->last)) resumed_.push_back(client->id);
  }
  serveWokenClients();
}

void Server::dropConnection(Client& client, Bytes error) {
  client.losesReply = false;
  disturb(client, error);
  if (client.closing) return;
  const size_t replyStart = client.output.size();
  ReplyWriter(client.output, client.protocol, context_.work).error(error);
  conclude(client, replyStart, {.error = true});
}

void Server::loseReply(Client& client, size_t replyStart, const Outcome& outcome) {
  client.losesReply = false;
  client.output.resize(replyStart);
  disturb(client, kReplyLost);
  if (!client.closing) ReplyWriter(client.output, client.protocol, context_.work).error(kReplyLost);
  Outcome lost = outcome;
  lost.error = true;
  conclude(client, replyStart, lost);
}

void Server::disturb(Client& client, Bytes error) {
  if (!client.reconnects()) return close(client);
  client.losesReply = false;
  if (client.wait && !client.wait->isForLab()) unblock(client, error);
  client.transaction.reset();
  watches_.clear(client);
}

void Server::stop() {
  isStopped_ = true;
  for (Client* client : openClients()) disturb(*client, kServerWentDown);
  serveWokenClients();
}

Wait Server::beginDirective(Client& client) {
  client.isDirecting = true;
  return waitingRoom_.release(client);
}

void Server::endDirective(Client& client, const Command& command, Bytes error) {
  client.isDirecting = false;
  const size_t replyStart = client.output.size();
  ReplyWriter reply(client.output, client.protocol, context_.work);
  error.empty() ? reply.ok() : reply.error(error);
  countCall(client, statistics_.of(command), !error.empty());
  conclude(client, replyStart, {.command = &command, .error = !error.empty()});
  resumed_.push_back(client.id);
  serveWokenClients();
}

}  // namespace kvlab
