#include "lab/client_transfer.hpp"

namespace kvlab {
namespace {

using Texts = std::vector<std::string>;

constexpr std::array kTransferredChannels{ChannelKind::Plain, ChannelKind::Pattern, ChannelKind::Shard};

// All that refers to nothing else in its server.
template <typename Archive>
void transferPlainFields(Archive& archive, Client& client) {
  archive(client.name, client.db, client.protocol, client.address, client.localAddress, client.libraryName,
          client.libraryVersion, client.commandsRun, client.authenticated, client.noTouch, client.noEvict,
          client.readsReplicas, client.isDirecting, client.replyMode, client.output, client.isBehind,
          client.closing);
}

// A command that CLIENT PAUSE holds back has been read, but has yet to run.
std::string requestsToRun(const Client& client) {
  std::string requests;
  if (client.wait) {
    requests = fmt::format("*{}\r\n", client.wait->argv.size());
    for (const Bytes word : client.wait->argv) requests += fmt::format("${}\r\n{}\r\n", word.size(), word);
  }
  return requests.append(client.requests.unread());
}

void packTransaction(Packer& packer, const Transaction& transaction) {
  packer(transaction.flags, transaction.bytes, transaction.spoiled, transaction.commands.size());
  for (const Transaction::Queued& queued : transaction.commands) packer(queued.argv);
}

Transaction unpackTransaction(Unpacker& unpacker, const CommandTable& commands) {
  Transaction transaction;
  unpacker(transaction.flags, transaction.bytes, transaction.spoiled);
  transaction.commands.resize(unpacker.next<size_t>());
  for (Transaction::Queued& queued : transaction.commands) {
    unpacker(queued.argv);
    queued.command = commands.find(std::vector<Bytes>(queued.argv.begin(), queued.argv.end()));
  }
  return transaction;
}

}  // namespace

void packClient(Packer& packer, Server& server, Client& client) {
  if (client.wait && !client.wait->postponed) server.unblock(client);
  packer(client.id);
  client.gatherOutput();
  transferPlainFields(packer, client);
  packer(requestsToRun(client), client.watchBroken || !client.watchedKeys.empty(), client.monitoring);
  for (const auto& names : client.subscriptions) packer(Texts(names.begin(), names.end()));
  packer(client.user->name(), client.tracking,
         Texts(client.trackedPrefixes.begin(), client.trackedPrefixes.end()));
  packer(client.transaction.has_value());
  if (client.transaction) packTransaction(packer, *client.transaction);
}

Client& unpackClient(Unpacker& unpacker, Server& server) {
  Client& client = server.connect(unpacker.next<ClientId>());
  transferPlainFields(unpacker, client);
  client.requests.append(unpacker.next<std::string>());
  unpacker(client.watchBroken);
  if (unpacker.next<bool>()) server.monitors().add(client);
  for (const ChannelKind kind : kTransferredChannels) {
    for (const Bytes name : unpacker.next<Texts>()) server.pubSub().subscribe(client, kind, name);
  }
  const acl::User* user = server.access().find(unpacker.next<std::string>());
  const auto tracking = unpacker.next<TrackingMode>();
  const auto prefixes = unpacker.next<Texts>();
  if (tracking.isOn)
    server.tracking().enable(client, tracking, std::vector<Bytes>(prefixes.begin(), prefixes.end()));
  if (unpacker.next<bool>()) client.transaction = unpackTransaction(unpacker, server.commands());
  if (user) client.user = user;
  // A snapshot may be from before the user, or its channels: that is as if they had been taken away.
  if (!user || !user->allowsSubscriptionsOf(client)) server.close(client);
  return client;
}

void reconnectClient(Server& former, Client& client, const Node& from, Node& to) {
  former.disturb(client, kServerWentDown);
  Packer packer;
  packClient(packer, former, client);
  const std::string packed = packer.take();
  Unpacker unpacker(packed);
  Client& moved = unpackClient(unpacker, to.server());
  moved.observer = client.observer;
  moved.outputWindow = client.outputWindow;
  moved.observer->clientMoved(from, to, moved);
}

}  // namespace kvlab
