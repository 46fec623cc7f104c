#include "base/glob.hpp"
#include "commands/server/flags.hpp"
#include "commands/server/parameter.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::server {
namespace {

// A parameter under one of its names, each of which CONFIG treats as a parameter of its own.
struct NamedParameter {
  Bytes name;
  const Parameter* parameter;
};

// Those that the server has, and whose name is wanted.
template <typename IsWanted>
std::vector<NamedParameter> namedParameters(const Profile& profile, IsWanted isWanted) {
  std::vector<NamedParameter> named;
  for (const auto table : {obeyedParameters(), storedParameters()}) {
    for (const Parameter& parameter : table) {
      if (parameter.vendor.value_or(profile.vendor) != profile.vendor) continue;
      for (const Bytes name : {parameter.name, parameter.alias}) {
        if (!name.empty() && isWanted(name) && !profile.absent.parameters.has(name))
          named.push_back({name, &parameter});
      }
    }
  }
  return named;
}

bool isStored(const Parameter& parameter) {
  return std::ranges::contains(storedParameters(), parameter.name, &Parameter::name);
}

std::string valueOf(const Parameter& parameter, const Call& call) {
  if (parameter.current) return parameter.current(call);
  return (parameter.type ? parameter.type->get : rememberedValue)(parameter, call.context.settings);
}

bool isGlobPattern(Bytes pattern) { return untilNul(pattern).find_first_of("*?[") != Bytes::npos; }

constexpr CommandSpec kConfigGet{
    .syntax = "CONFIG GET parameter [parameter ...]",
    .since = "2.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "The settings whose names match these patterns, with their values.",
};

void configGet(Call& call) {
  const Argv patterns = call.args.rest();
  call.measure(Quantity::ItemsGiven, patterns.size());
  const size_t mark = call.reply.mark();
  size_t count = 0;
  // What a pattern matches, and what a parameter without effect holds, differ from one installation to
  // another.
  bool isOfThisServer = false;
  const bool hasGlob = std::ranges::any_of(patterns, isGlobPattern);
  const auto mayMatch = [&](Bytes name) {
    return hasGlob ||
           std::ranges::any_of(patterns, [&](Bytes given) { return equalsIgnoreCase(given, name); });
  };
  for (const auto& [name, parameter] : namedParameters(call.context.profile(), mayMatch)) {
    for (const Bytes pattern : patterns) {
      const bool isGlob = isGlobPattern(pattern);
      if (isGlob ? !globMatches(untilNul(pattern), name, LetterCase::Ignored)
                 : !equalsIgnoreCase(pattern, name)) {
        continue;
      }
      if (isGlob && parameter->isHidden) continue;
      call.reply.bulk(isGlob ? name : pattern);
      call.reply.bulk(valueOf(*parameter, call));
      isOfThisServer |= isGlob || isStored(*parameter);
      ++count;
      break;
    }
  }
  call.reply.mapAt(mark, count);
  if (isOfThisServer) return call.reply.varyAt(mark, Source::Server, rule::Unknown{});
  call.reply.varyAt(mark, Source::Order, rule::AnyOrder{.width = 2});
}

[[noreturn]] void failToSet(Bytes name, Bytes reason) {
  fail("ERR CONFIG SET failed (possibly related to argument '{}') - {}", untilNul(name), reason);
}

// The parameters that CONFIG SET's pairs name. All names are checked before any value.
std::vector<NamedParameter> parametersToSet(Call& call, Argv pairs) {
  std::vector<NamedParameter> chosen;
  for (size_t index = 0; index < pairs.size(); index += 2) {
    const Bytes name = pairs[index];
    const auto isName = [&](Bytes each) { return equalsIgnoreCase(each, name); };
    const std::vector<NamedParameter> found = namedParameters(call.context.profile(), isName);
    if (found.empty())
      fail("ERR Unknown option or number of arguments for CONFIG SET - '{}'", untilNul(name));
    if (found[0].parameter->isProtected) failToSet(name, "can't set protected config");
    if (!found[0].parameter->type) failToSet(name, "can't set immutable config");
    if (std::ranges::any_of(chosen, isName, &NamedParameter::name)) failToSet(name, "duplicate parameter");
    chosen.push_back(found[0]);
  }
  return chosen;
}

constexpr CommandSpec kConfigSet{
    .syntax = "CONFIG SET parameter value [parameter value ...]",
    .since = "2.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = Tip::RequestAllNodes | Tip::ResponseAllSucceeded,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Changes settings: all of those given, or none if one is refused.",
};

void configSet(Call& call) {
  if (call.args.remaining() % 2 != 0) fail(kSyntaxError);
  call.measure(Quantity::ItemsGiven, call.args.remaining() / 2);
  Settings settings = call.context.settings;
  for (const auto& [name, parameter] : parametersToSet(call, call.args.all().subspan(call.args.position()))) {
    const Bytes value = call.args.takeSome(2)[1];
    try {
      parameter->type->set(*parameter, settings, value);
    } catch (const CommandError& error) {
      failToSet(name, call.context.profile().word(error.message()));
    }
  }
  // The append-only log exists only in memory. With a real dump file, WAITAOF would wrongly report it as
  // durable.
  if (settings.appendOnly != 0 && call.context.hasDumpFile()) {
    failToSet("appendonly", "kvlab writes no append-only file: with --save, only snapshots reach the disk");
  }
  if (settings.requirePass != call.context.settings.requirePass)
    call.server.access().setDefaultPassword(settings.requirePass);
  call.context.settings = std::move(settings);
  call.server.noteConfiguration();
  call.reply.ok();
}

constexpr CommandSpec kConfigRewrite{
    .syntax = "CONFIG REWRITE",
    .since = "2.8.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = Tip::RequestAllNodes | Tip::ResponseAllSucceeded,
    .complexity = "O(1)",
    .summary = "Would save the settings to the server's configuration file; kvlab runs without one.",
};

void configRewrite(Call& /*call*/) { fail("ERR The server is running without a config file"); }

constexpr CommandSpec kConfigResetstat{
    .syntax = "CONFIG RESETSTAT",
    .since = "2.0.0",
    .flags = kAdminFlags,
    .keys = kNoKeys,
    .tips = Tip::RequestAllNodes | Tip::ResponseAllSucceeded,
    .complexity = "O(1)",
    .summary = "Sets INFO's counters back to zero.",
};

void configResetstat(Call& call) {
  call.server.resetStatistics();
  call.reply.ok();
}

constexpr auto kConfigHelp = helpSpec({.syntax = "CONFIG HELP", .since = "5.0.0"});

}  // namespace

std::span<const Command> configCommands() {
  static constexpr Command kCommands[] = {{kConfigGet, configGet},
                                          {kConfigSet, configSet},
                                          {kConfigRewrite, configRewrite},
                                          {kConfigResetstat, configResetstat},
                                          {kConfigHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::server
