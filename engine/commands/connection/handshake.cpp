#include "commands/connection/flags.hpp"
#include "commands/connection/label.hpp"
#include "commands/shared/database_index.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::connection {
namespace {

constexpr CommandSpec kPing{
    .syntax = "PING [message]",
    .since = "1.0.0",
    .flags = Flag::Fast | Flag::AllowSubscribed | Flag::HealthCheck,
    .keys = kNoKeys,
    .tips = Tip::RequestAllShards | Tip::ResponseAllSucceeded,
    .complexity = "O(1)",
    .summary = "Answers PONG, or the message.",
};

void ping(Call& call) {
  if (call.args.remaining() > 1) call.failArity();
  if (call.client.isSubscriber() && !call.reply.isResp3()) {
    // A RESP2 subscriber can only receive messages, so the reply has a message's form.
    call.reply.array(2);
    call.reply.bulk("pong");
    call.reply.bulk(call.args.done() ? "" : call.args.take<Bytes>());
  } else if (call.args.done()) {
    call.reply.status("PONG");
  } else {
    call.reply.bulk(call.args.take<Bytes>());
  }
}

constexpr CommandSpec kEcho{
    .syntax = "ECHO message",
    .since = "1.0.0",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Answers with the message.",
};

void echo(Call& call) { call.reply.bulk(call.args.take<Bytes>()); }

constexpr CommandSpec kSelect{
    .syntax = "SELECT index",
    .since = "1.0.0",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary =
        "Moves this connection to another of the numbered databases, of which there are 16 by default.",
};

void selectDatabase(Call& call) {
  const int64_t number = toDatabaseNumber(call.args.take<Bytes>());
  if (number != 0) refuseInCluster(call);
  call.client.db = existingDatabase(call, number);
  call.reply.ok();
}

constexpr Flag kHandshakeFlags = kConnectionFlags | Flag::Fast | Flag::NoAuth | Flag::AllowBusy;

void logIn(Call& call, Bytes user, Bytes password) {
  if (!call.server.access().logIn(call.client, user, password, call.args.all()[0]))
    fail("WRONGPASS invalid username-password pair or user is disabled.");
}

constexpr OptionVersion kAuthOptionVersions[] = {{"username", "6.0.0"}};

constexpr CommandSpec kAuth{
    .syntax = "AUTH [username] password",
    .since = "1.0.0",
    .optionVersions = kAuthOptionVersions,
    .flags = kHandshakeFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Logs in as a user, or with a password alone as the default one.",
};

void auth(Call& call) {
  const Argv words = call.args.rest();
  if (words.size() > 2) fail(kSyntaxError);
  if (words.size() == 1 && call.server.access().defaultUser().needsNoPassword()) {
    fail(
        "ERR AUTH <password> called without any password configured for the default user. Are you sure your "
        "configuration is correct?");
  }
  logIn(call, words.size() == 2 ? words[0] : acl::kDefaultUser, words.back());
  call.reply.ok();
}

void describeServer(ReplyWriter& reply, const Client& client, const Context& context) {
  reply.vary(Source::Server, rule::SameFirstWord{});
  reply.map(7);
  reply.bulk("server");
  reply.bulk(lowercase(reply.profile().vendorName()));
  reply.bulk("version");
  reply.bulk(reply.profile().version.text());
  reply.bulk("proto");
  reply.integer(client.protocol);
  reply.bulk("id");
  reply.integer(client.id);
  const char* mode = context.settings.cluster ? "cluster" : "standalone";
  const char* role = context.isReplica ? "replica" : "master";
  for (const Bytes word : {"mode", mode, "role", role, "modules"}) reply.bulk(word);
  reply.array(0);
}

constexpr CommandSpec kHello{
    .syntax = "HELLO [protover [AUTH username password] [SETNAME clientname]]",
    .since = "6.0.0",
    .flags = kHandshakeFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Chooses version 2 or 3 of the protocol, and describes the server.",
};

void hello(Call& call) {
  Args& args = call.args;
  Client& client = call.client;
  const int64_t protocol =
      args.done() ? client.protocol
                  : toInteger(args.take<Bytes>(), "ERR Protocol version is not an integer or out of range");
  if (protocol != 2 && protocol != 3) fail("NOPROTO unsupported protocol version");
  const bool actsAsItReads = call.context.has(Quirk::HelloActsAsItReads);
  Argv credentials;
  std::optional<Bytes> name;
  while (!args.done()) {
    if (args.accept("AUTH", 2)) {
      credentials = args.takeSome(2);
      if (actsAsItReads) logIn(call, credentials[0], credentials[1]);
    } else if (args.accept("SETNAME", 1)) {
      name = checkedLabel(call.context.profile(), args.take<Bytes>());
      if (actsAsItReads) client.name = *name;
    } else {
      fail("ERR Syntax error in HELLO option '{}'", untilNul(args.peek()));
    }
  }
  if (!credentials.empty() && !actsAsItReads) logIn(call, credentials[0], credentials[1]);
  if (!client.authenticated) {
    fail(
        "NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH "
        "<user> <pass> option can be used to authenticate the client and select the RESP protocol version at "
        "the same time");
  }
  if (name) client.name = *name;
  client.protocol = static_cast<int>(protocol);
  call.reply.setProtocol(client.protocol);
  describeServer(call.reply, client, call.context);
}

constexpr CommandSpec kReset{
    .syntax = "RESET",
    .since = "6.2.0",
    .flags = kHandshakeFlags | Flag::NotQueued | Flag::AllowSubscribed,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Makes this connection as it was when new.",
};

void reset(Call& call) {
  Client& client = call.client;
  call.server.clearModes(client);
  client.name.clear();
  client.db = 0;
  client.protocol = 2;
  call.server.access().logOut(client);
  client.noTouch = client.noEvict = client.readsReplicas = false;
  if (client.replyMode == ReplyMode::Off) client.replyMode = ReplyMode::On;
  call.reply.status("RESET");
}

constexpr CommandSpec kQuit{
    .syntax = "QUIT",
    .since = "1.0.0",
    .flags = kHandshakeFlags | Flag::NotQueued | Flag::AllowSubscribed,
    .keys = kNoKeys,
    .arity = -1,
    .complexity = "O(1)",
    .summary = "Has the server close this connection.",
    .replacedBy = "closing the connection",
};

void quit(Call& call) {
  call.server.close(call.client);
  call.reply.ok();
}

}  // namespace

std::span<const Command> handshakeCommands() {
  static constexpr Command kCommands[] = {{kPing, ping}, {kEcho, echo},   {kSelect, selectDatabase},
                                          {kAuth, auth}, {kHello, hello}, {kReset, reset},
                                          {kQuit, quit}};
  return kCommands;
}

}  // namespace kvlab::commands::connection
