#include "runtime/client_line.hpp"

#include "base/numbers.hpp"
#include "runtime/acl/user.hpp"

namespace kvlab {

std::string flagLetters(const Client& client) {
  const std::pair<bool, char> states[] = {{client.monitoring, 'O'},
                                          {client.isSubscriber(), 'P'},
                                          {client.transactionLength().has_value(), 'x'},
                                          {client.wait.has_value(), 'b'},
                                          {client.tracking.isOn, 't'},
                                          {client.tracking.isRedirectBroken, 'R'},
                                          {client.tracking.broadcasts, 'B'},
                                          {client.watchBroken, 'd'},
                                          {client.readsReplicas, 'r'},
                                          {client.noEvict, 'e'},
                                          {client.noTouch, 'T'}};
  std::string letters;
  for (const auto& [holds, letter] : states) {
    if (holds) letters += letter;
  }
  return letters.empty() ? "N" : letters;
}

std::string clientLine(const Client& client, const Context& context) {
  const Millis now = context.now;
  std::string line;
  const auto add = [&](Bytes name, Bytes value) {
    if (!context.profile().absent.clientFields.has(name))
      line += fmt::format("{}={} ", name, untilNul(value));
  };
  // Clients parse these too, though a lab has nothing for them to count.
  const auto addZeros = [&](std::initializer_list<Bytes> names) {
    for (const Bytes name : names) add(name, "0");
  };
  add("id", Decimal(client.id));
  add("addr", client.address);
  add("laddr", client.localAddress);
  add("fd", Decimal(client.id));
  add("name", client.name);
  add("age", Decimal(now / 1000 - client.connectedAt / 1000));
  add("idle", Decimal(now / 1000 - client.lastActive / 1000));
  add("flags", flagLetters(client));
  add("capa", client.followsRedirects ? "r" : "");
  add("db", Decimal(client.db));
  add("sub", Decimal(client.subscriptionCount(ChannelKind::Plain)));
  add("psub", Decimal(client.subscriptionCount(ChannelKind::Pattern)));
  add("ssub", Decimal(client.subscriptionCount(ChannelKind::Shard)));
  const std::optional<size_t> queued = client.transactionLength();
  add("multi", queued ? Decimal(*queued) : Decimal(-1));
  add("watch", Decimal(client.watchedKeys.size()));
  addZeros({"qbuf", "qbuf-free", "argv-mem", "multi-mem", "rbs", "rbp", "obl", "oll", "omem", "omem-shared",
            "omem-unshared", "tot-mem"});
  add("events", "r");
  add("cmd", client.lastCommand ? client.lastCommand->wireName() : "NULL");
  add("user", client.user->name());
  add("redir", Decimal(client.tracking.shownRedirect()));
  add("resp", Decimal(client.protocol));
  add("lib-name", client.libraryName);
  add("lib-ver", client.libraryVersion);
  addZeros({"io-thread", "tot-net-in", "tot-net-out"});
  add("tot-cmds", Decimal(client.commandsRun));
  addZeros({"read-events", "avg-pipeline-len-sum", "avg-pipeline-len-cnt"});
  line.pop_back();
  return line;
}

}  // namespace kvlab
