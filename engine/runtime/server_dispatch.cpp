#include <new>
#include <utility>

#include "base/limits.hpp"
#include "runtime/server.hpp"

namespace kvlab {

void Server::execute(Client& client, Argv argv) {
  dispatch(client, argv);
  serveWokenClients();
}

void Server::receive(Client& client, Bytes bytes) {
  client.requests.append(bytes);
  readRequests(client);
  serveWokenClients();
}

void Server::readRequests(Client& client) {
  while (!client.wait && !client.closing) {
    Argv argv;
    try {
      argv = client.requests.next(context_.settings.protoMaxBulkLen);
    } catch (const CommandError& error) {
      refuse(client, error.message());
      client.closing = true;
    }
    if (argv.empty()) return;
    dispatch(client, argv);
    while (const auto key = waitingRoom_.takeChangedKey()) wakeWaiters(*key);
  }
}

void Server::dispatch(Client& client, Argv argv) {
  const auto command = commands_.resolve(argv);
  if (!command) {
    refuse(client, command.error().message);
  } else if ((*command)->spec->has(Flag::DenyOom) && keyspace_.memory() > limits::kDatasetBytes) {
    refuse(client, concat({"OOM the keys take more than kvlab's limit of ",
                           Decimal(limits::kDatasetBytes / limits::kMegabyte), " MB: delete some to go on"}));
  } else if (auto wait = invoke(client, **command, argv)) {
    waitingRoom_.admit(client, *std::move(wait));
  }
}

std::optional<Wait> Server::invoke(Client& client, const Command& command, Argv argv) {
  if (client.observer) client.observer->beforeCommand(client, command, argv);
  context_.work = {};
  context_.conversion.reset();

  Outcome outcome{.command = &command};
  ReplyWriter reply(client.output, client.protocol, context_.work);
  Call call{.command = command,
            .args = Args(argv, command.isSubcommand() ? 2 : 1),
            .reply = reply,
            .db = keyspace_[client.db],
            .context = context_,
            .client = client,
            .server = *this,
            .measures = outcome.measures};
  const auto replyWithError = [&](Bytes message) {
    reply.discard();
    reply.error(message);
    outcome.error = true;
  };
  try {
    command.handler(call);
  } catch (const CommandError& error) {
    replyWithError(error.message());
  } catch (const std::bad_alloc&) {
    replyWithError("OOM kvlab has run out of memory");
  }

  outcome.work = context_.work;
  outcome.conversions = std::exchange(conversions_, {});
  if (client.observer) client.observer->afterCommand(client, outcome);
  return std::move(call.wait);
}

void Server::refuse(Client& client, Bytes message) {
  ReplyWriter(client.output, client.protocol, context_.work).error(message);
  if (client.observer) client.observer->afterCommand(client, {.error = true});
}

}  // namespace kvlab
