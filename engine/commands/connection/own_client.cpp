#include "commands/connection/family.hpp"
#include "commands/connection/label.hpp"
#include "commands/shared/help.hpp"

namespace kvlab::commands::connection {
namespace {

consteval CommandSpec ownClientSpec(Bytes syntax, Bytes summary, Flag flags = Flag::None) {
  return {.syntax = syntax,
          .flags = kClientFlags | flags,
          .keys = kNoKeys,
          .complexity = "O(1)",
          .summary = summary};
}

constexpr auto kClientId =
    ownClientSpec("CLIENT ID", "This connection's number, which is never given out again.");

void clientId(Call& call) { call.reply.integer(call.client.id); }

constexpr auto kClientGetname = ownClientSpec("CLIENT GETNAME", "This connection's name, if it has one.");

void clientGetname(Call& call) {
  call.client.name.empty() ? call.reply.null() : call.reply.bulk(call.client.name);
}

constexpr auto kClientSetname = ownClientSpec("CLIENT SETNAME connection-name",
                                              "Names this connection, for CLIENT LIST and the slow log.");

void clientSetname(Call& call) {
  call.client.name = checkedLabel(call.args.take<Bytes>());
  call.reply.ok();
}

constexpr auto kClientSetinfo = ownClientSpec("CLIENT SETINFO <LIB-NAME libname|LIB-VER libver>",
                                              "Says which client library is at this connection's other end.");

void clientSetinfo(Call& call) {
  const auto [option, value] = call.args.take<Bytes, Bytes>();
  const bool isName = isKeyword(option, "LIB-NAME");
  if (!isName && !isKeyword(option, "LIB-VER")) fail({"ERR Unrecognized option '", untilNul(option), "'"});
  (isName ? call.client.libraryName : call.client.libraryVersion) = checkedLabel(value, untilNul(option));
  call.reply.ok();
}

void setSwitch(Call& call, bool& setting) {
  const bool on = call.args.accept("ON");
  if (!on && !call.args.accept("OFF")) fail(kSyntaxError);
  setting = on;
  call.reply.ok();
}

constexpr auto kClientNoTouch = ownClientSpec(
    "CLIENT NO-TOUCH <ON|OFF>", "Keeps this connection's commands from resetting keys' idle time.");

void clientNoTouch(Call& call) { setSwitch(call, call.client.noTouch); }

constexpr auto kClientNoEvict =
    ownClientSpec("CLIENT NO-EVICT <ON|OFF>",
                  "Marks this connection as one to keep when clients take too much memory.", Flag::Admin);

void clientNoEvict(Call& call) { setSwitch(call, call.client.noEvict); }

constexpr auto kClientReply =
    ownClientSpec("CLIENT REPLY <ON|OFF|SKIP>", "Switches replies on or off, or drops just the next one.");

void clientReply(Call& call) {
  ReplyMode& mode = call.client.replyMode;
  if (call.args.accept("ON")) {
    mode = ReplyMode::On;
    call.reply.ok();
  } else if (call.args.accept("OFF")) {
    mode = ReplyMode::Off;
  } else if (call.args.accept("SKIP")) {
    if (mode != ReplyMode::Off) mode = ReplyMode::SkipNext;
  } else {
    fail(kSyntaxError);
  }
}

constexpr auto kClientHelp = helpSpec("CLIENT HELP");

}  // namespace

std::span<const Command> ownClientCommands() {
  static constexpr Command kCommands[] = {{kClientId, clientId},           {kClientGetname, clientGetname},
                                          {kClientSetname, clientSetname}, {kClientSetinfo, clientSetinfo},
                                          {kClientNoTouch, clientNoTouch}, {kClientNoEvict, clientNoEvict},
                                          {kClientReply, clientReply},     {kClientHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::connection
