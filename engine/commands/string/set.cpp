#include "commands/shared/deadline.hpp"
#include "commands/string/family.hpp"
#include "commands/string/reply.hpp"

namespace kvlab::commands::string {
namespace {

constexpr CommandSpec kSet{
    .syntax =
        "SET key value [NX|XX] [GET] "
        "[EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]",
    .flags = Flag::Write | Flag::DenyOom,
    .complexity = "O(1)",
    .summary = "Puts a string under a key, in place of whatever was there.",
};

void set(Call& call) {
  const auto [key, bytes] = call.args.take<Key, Bytes>();
  bool onlyAbsent = false;
  bool onlyPresent = false;
  bool wantsOld = false;
  bool keepsTtl = false;
  std::optional<TimeForm> form;
  Bytes amount;
  while (!call.args.done()) {
    if (!onlyPresent && call.args.accept("NX")) {
      onlyAbsent = true;
    } else if (!onlyAbsent && call.args.accept("XX")) {
      onlyPresent = true;
    } else if (call.args.accept("GET")) {
      wantsOld = true;
    } else if (!form && call.args.accept("KEEPTTL")) {
      keepsTtl = true;
    } else {
      const auto named = timeFormOf(call.args.take<Bytes>());
      if (!named || keepsTtl || (form && form != named)) fail(kSyntaxError);
      form = named;
      amount = call.args.take<Bytes>();
    }
  }
  const Millis deadline = form ? toPositiveDeadline(call, amount, *form) : kNoDeadline;

  if (wantsOld) replyWithString(call, call.db.read<String>(key));
  if ((onlyAbsent || onlyPresent) && (call.db.find(key, Lookup::Write) != nullptr) != onlyPresent) {
    if (!wantsOld) call.reply.null();
    return;
  }
  call.db.store(key, String::compact(call.context, bytes), "set", keepsTtl ? Ttl::Keep : Ttl::Clear);
  if (form) applyDeadline(call, key, deadline);
  if (!wantsOld) call.reply.ok();
}

}  // namespace

std::span<const Command> setCommands() {
  static constexpr Command kCommands[] = {{kSet, set}};
  return kCommands;
}

}  // namespace kvlab::commands::string
