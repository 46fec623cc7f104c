#include "commands/server/flags.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::server {
namespace {

constexpr Tip kOnEveryNode = Tip::RequestAllNodes | Tip::ResponseAllSucceeded;

constexpr CommandSpec kAclSetuser{
    .syntax = "ACL SETUSER username [rule [rule ...]]",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = kOnEveryNode,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary =
        "Creates or changes a user: its passwords, and the commands, keys and channels that it may use.",
};

void aclSetuser(Call& call) {
  const auto name = call.args.take<Bytes>();
  const Argv rules = call.args.rest();
  call.measure(Quantity::ItemsGiven, rules.size());
  call.context.work.visited += rules.size();
  acl::AccessControl& access = call.server.access();
  const acl::User* present = access.find(name);
  const std::optional<acl::User> former = present ? std::optional(*present) : std::nullopt;
  const acl::User& user = access.setUser(name, rules);
  call.server.noteConfiguration();
  if (former && !user.keepsChannelsOf(*former)) {
    for (Client* client : call.server.openClients()) {
      if (client->user == &user && !user.allowsSubscriptionsOf(*client)) call.server.close(*client);
    }
  }
  call.reply.ok();
}

constexpr CommandSpec kAclGetuser{
    .syntax = "ACL GETUSER username",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "A user's flags, password hashes and rules.",
};

// Gives the number of rules.
size_t writeSelectorFields(ReplyWriter& reply, const acl::Selector& selector) {
  const std::pair<Bytes, std::string> fields[] = {{"commands", selector.describeCommands()},
                                                  {"keys", selector.describeKeys()},
                                                  {"channels", selector.describeChannels()}};
  size_t rules = 0;
  for (const auto& [name, text] : fields) {
    reply.bulk(name);
    reply.bulk(text);
    if (!text.empty()) rules += 1 + static_cast<size_t>(std::ranges::count(text, ' '));
  }
  if (reply.profile().has(Quirk::AclDatabases)) {
    reply.bulk("databases");
    reply.bulk("alldbs");
  }
  return rules;
}

void aclGetuser(Call& call) {
  ReplyWriter& reply = call.reply;
  const acl::User* user = call.server.access().find(call.args.take<Bytes>());
  if (!user) return reply.null();
  const size_t selectorFields = call.context.has(Quirk::AclDatabases) ? 4 : 3;
  reply.map(3 + selectorFields);
  reply.bulk("flags");
  const std::vector<Bytes> flags = user->flags(call.context.profile());
  reply.set(flags.size());
  for (const Bytes flag : flags) reply.bulk(flag);
  reply.bulk("passwords");
  const std::vector<Bytes> hashes = user->passwords().inOrder();
  reply.array(hashes.size());
  for (const Bytes hash : hashes) reply.bulk(hash);
  size_t rules = hashes.size() + writeSelectorFields(reply, user->selectors().front());
  reply.bulk("selectors");
  reply.array(user->selectors().size() - 1);
  for (const acl::Selector& selector : user->selectors().subspan(1)) {
    reply.map(selectorFields);
    rules += writeSelectorFields(reply, selector);
  }
  call.measure(Quantity::Returned, rules);
  call.context.work.visited += rules;
}

constexpr CommandSpec kAclDeluser{
    .syntax = "ACL DELUSER username [username ...]",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = kOnEveryNode,
    .complexity = "O(1)",
    .batchComplexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Deletes users, and closes their connections.",
};

void aclDeluser(Call& call) {
  const Argv names = call.args.rest();
  call.measure(Quantity::ItemsGiven, names.size());
  call.context.work.visited += names.size();
  if (std::ranges::any_of(names, [](Bytes name) { return untilNul(name) == acl::kDefaultUser; }))
    fail("ERR The 'default' user cannot be removed");
  acl::AccessControl& access = call.server.access();
  std::set<const acl::User*> doomed;
  for (const Bytes name : names) {
    if (const acl::User* user = access.find(name)) doomed.insert(user);
  }
  for (Client* client : call.server.allClients()) {
    if (!doomed.contains(client->user)) continue;
    access.logOut(*client);
    call.server.close(*client);
  }
  for (const acl::User* user : doomed) access.remove(*user);
  call.server.noteConfiguration();
  call.reply.integer(doomed.size());
}

constexpr CommandSpec kAclList{
    .syntax = "ACL LIST",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Each user with its rules, as a line of a configuration file.",
};

constexpr CommandSpec kAclUsers{
    .syntax = "ACL USERS",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "The names of all users.",
};

void listUsers(Call& call, bool withRules) {
  const auto& users = call.server.access().users();
  call.measure(Quantity::Returned, users.size());
  call.reply.array(users.size());
  for (const auto& [name, user] : users)
    call.reply.bulk(withRules ? user.describe(call.context.profile()) : name);
}

constexpr CommandSpec kAclWhoami{
    .syntax = "ACL WHOAMI",
    .since = "6.0.0",
    .flags = Flag::NoScript | Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "The name of this connection's user.",
};

void aclWhoami(Call& call) { call.reply.bulk(call.client.user->name()); }

constexpr CommandSpec kAclGenpass{
    .syntax = "ACL GENPASS [bits]",
    .since = "6.0.0",
    .flags = kAclWhoami.flags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary =
        "A password of random hexadecimal digits. In kvlab it follows from the seed, and is no secret.",
};

void aclGenpass(Call& call) {
  if (call.args.remaining() > 1) failSubcommandSyntax(call);
  const int64_t bits = call.args.done() ? 256 : call.args.take<int64_t>();
  if (bits <= 0 || bits > 4096) {
    fail(
        "ERR ACL GENPASS argument must be the number of bits for the output password, a positive number up "
        "to 4096");
  }
  constexpr Bytes kDigits = "0123456789abcdef";
  std::string password(static_cast<size_t>((bits + 3) / 4), '0');
  for (char& digit : password) digit = kDigits[call.context.random.below(kDigits.size())];
  call.reply.vary(Source::Chance, rule::Unknown{});
  call.reply.bulk(password);
}

constexpr CommandSpec kAclLoad{
    .syntax = "ACL LOAD",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Would replace the users with those of the server's ACL file; kvlab runs without one.",
};

constexpr CommandSpec kAclSave{
    .syntax = "ACL SAVE",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = kOnEveryNode,
    .complexity = "O(1)",
    .summary = "Would write the users to the server's ACL file; kvlab runs without one.",
};

void refuseAclFile(Call& /*call*/) {
  fail(
      "ERR This Redis instance is not configured to use an ACL file. You may want to specify users via the "
      "ACL SETUSER command and then issue a CONFIG REWRITE (assuming you have a Redis configuration file "
      "set) in order to store users in the Redis configuration.");
}

constexpr auto kAclHelp = helpSpec({.syntax = "ACL HELP", .since = "6.0.0"});

}  // namespace

std::span<const Command> aclUserCommands() {
  static constexpr Command kCommands[] = {{kAclSetuser, aclSetuser},
                                          {kAclGetuser, aclGetuser},
                                          {kAclDeluser, aclDeluser},
                                          {kAclList, [](Call& call) { listUsers(call, true); }},
                                          {kAclUsers, [](Call& call) { listUsers(call, false); }},
                                          {kAclWhoami, aclWhoami},
                                          {kAclGenpass, aclGenpass},
                                          {kAclLoad, refuseAclFile},
                                          {kAclSave, refuseAclFile},
                                          {kAclHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::server
