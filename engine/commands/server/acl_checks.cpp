#include <ranges>

#include "commands/server/flags.hpp"
#include "commands/server/unrun_commands.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::server {
namespace {

constexpr CommandSpec kAclCat{
    .syntax = "ACL CAT [category]",
    .since = "6.0.0",
    .flags = Flag::NoScript | Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "The categories that rules can name, or the commands in one.",
};

void aclCat(Call& call) {
  if (call.args.remaining() > 1) failSubcommandSyntax(call);
  const NameList& absent = call.context.profile().absent.categories;
  if (call.args.done()) {
    // Modules add categories.
    call.reply.vary(Source::Server, rule::SameFirstWord{});
    const auto isPresent = [&](Bytes name) { return !absent.has(name); };
    call.reply.array(static_cast<size_t>(std::ranges::count_if(kCategoryNames, isPresent)));
    for (const Bytes name : kCategoryNames | std::views::filter(isPresent)) call.reply.bulk(name);
    return;
  }
  const Bytes name = untilNul(call.args.take<Bytes>());
  const Category category = categoryNamed(lowercase(name));
  if (category == Category::None || absent.has(nameOf(category)))
    fail("ERR Unknown category '{}'", name.substr(0, 128));
  const CommandTable& table = call.server.commands();
  std::set<std::string> members;
  for (const auto listings : {std::span(table.all()), unrunCommands()}) {
    for (const CommandTable::Listing& listing : listings) {
      if (listing.command->spec->has(Flag::ControlsLab)) continue;
      // Names are slow to make.
      if (category != Category::Slow &&
          !hasAny(aclCategories(listing.group, *listing.command->spec), category))
        continue;
      const acl::CommandFacts facts(table, listing);
      if (hasAny(facts.categories, category)) members.insert(facts.name);
      // A name that only introduces subcommands is a slow command too.
      if (category == Category::Slow && listing.command->isSubcommand()) members.insert(facts.family);
    }
  }
  // A real server has more commands.
  call.reply.vary(Source::Server, rule::Unknown{});
  call.reply.array(members.size());
  for (const Bytes member : members) call.reply.bulk(member);
}

constexpr CommandSpec kAclDryrun{
    .syntax = "ACL DRYRUN username command [argument [argument ...]]",
    .since = "7.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Says whether a user may run a command, and if not, why. It runs nothing.",
};

// Throws CommandError unless the words call a command that kvlab knows enough about.
CommandTable::Listing commandToTry(Call& call, Argv argv) {
  using Cause = CommandTable::Refusal::Cause;
  const CommandTable& table = call.server.commands();
  const auto resolved = table.resolve(argv);
  if (resolved) return *std::ranges::find(table.all(), *resolved, &CommandTable::Listing::command);
  const CommandTable::Refusal& refusal = resolved.error();
  if (refusal.cause == Cause::Arity) fail(refusal.message);
  if (refusal.cause != Cause::LeftOut) fail("ERR Command '{}' not found", untilNul(argv[0]));
  for (const CommandTable::Listing& listing : unrunCommands()) {
    if (listing.command->name != refusal.leftOut) continue;
    if (!listing.command->accepts(argv.size())) fail(arityError(listing.command->wireName()));
    return listing;
  }
  if (call.notes) call.notes->noteLeftOut(fmt::format("ACL DRYRUN {}", refusal.leftOut), call.client.db, {});
  fail(refusal.message);
}

void aclDryrun(Call& call) {
  const auto name = call.args.take<Bytes>();
  const Argv argv = call.args.rest();
  const acl::User* user = call.server.access().find(name);
  if (!user) fail("ERR User '{}' not found", untilNul(name));
  const CommandTable::Listing listing = commandToTry(call, argv);
  const acl::CommandFacts facts(call.server.commands(), listing);
  if (const auto denial = user->check({*listing.command, facts, argv})) {
    call.reply.bulk(acl::dryRunText(*denial, name, call.context.profile()));
  } else {
    call.reply.ok();
  }
}

constexpr CommandSpec kAclLog{
    .syntax = "ACL LOG [count|RESET]",
    .since = "6.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "The latest denied commands and failed logins; RESET forgets them.",
};

void writeDenial(ReplyWriter& reply, const acl::DenialLog::Entry& entry, Millis now) {
  // By Denial::Reason, and by DenialLog::Place.
  constexpr Bytes kReasons[] = {"command", "key", "channel", "auth"};
  constexpr Bytes kPlaces[] = {"toplevel", "multi", "lua"};
  const auto text = [&](Bytes name, Bytes value) {
    reply.bulk(name);
    reply.bulk(value);
  };
  const auto number = [&](Bytes name, auto value) {
    reply.bulk(name);
    reply.integer(value);
  };
  const bool isShort = reply.profile().has(Quirk::EarlyAclReports);
  reply.map(isShort ? 7 : 10);
  number("count", entry.count);
  text("reason", kReasons[static_cast<size_t>(entry.subject.reason)]);
  text("context", kPlaces[static_cast<size_t>(entry.subject.place)]);
  text("object", entry.subject.object);
  text("username", entry.subject.user);
  reply.bulk("age-seconds");
  reply.real(static_cast<double>(now - entry.lastAt) / 1000);
  text("client-info", entry.client);
  if (isShort) return;
  number("entry-id", entry.id);
  number("timestamp-created", entry.firstAt);
  number("timestamp-last-updated", entry.lastAt);
}

void aclLog(Call& call) {
  if (call.args.remaining() > 1) failSubcommandSyntax(call);
  acl::DenialLog& log = call.server.access().log();
  if (call.args.accept("RESET")) {
    log.clear();
    return call.reply.ok();
  }
  const int64_t wanted = call.args.done() ? 10 : call.args.take<int64_t>();
  const auto count =
      static_cast<size_t>(std::clamp<int64_t>(wanted, 0, static_cast<int64_t>(log.entries().size())));
  call.measure(Quantity::Returned, count);
  call.reply.vary(Source::Server, rule::Unknown{});
  call.reply.array(count);
  for (size_t index = 0; index < count; ++index) writeDenial(call.reply, log.entries()[index], call.now());
}

}  // namespace

std::span<const Command> aclCheckCommands() {
  static constexpr Command kCommands[] = {{kAclCat, aclCat}, {kAclDryrun, aclDryrun}, {kAclLog, aclLog}};
  return kCommands;
}

}  // namespace kvlab::commands::server
