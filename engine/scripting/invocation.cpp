#include "scripting/invocation.hpp"

#include "runtime/admission.hpp"
#include "scripting/conversions.hpp"
#include "scripting/tracing.hpp"
#include "scripting/vm.hpp"

namespace kvlab::lua {
namespace {

// The message handler of a script's call. It runs before the stack unwinds, so it can still find the line.
int locateError(lua_State* state) {
  if (!lua_istable(state, 1)) {
    lua_getglobal(state, "tostring");
    lua_pushvalue(state, 1);
    lua_call(state, 1, 1);
    pushError(state, fmt::format("ERR {}", bytesAt(state, -1)));
  }
  lua_Debug frame;
  for (int level = 1; level <= 2 && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (level == 1 && Bytes(frame.what) == "C") continue;
    setField(state, "source", frame.source);
    setNumber(state, "line", frame.currentline);
    break;
  }
  return 1;
}

// A string, or a number as its text.
std::optional<std::string> textField(lua_State* state, const char* name) {
  pushField(state, -1, name);
  const auto text =
      lua_isstring(state, -1) ? std::optional(std::string(untilNul(bytesAt(state, -1)))) : std::nullopt;
  lua_pop(state, 1);
  return text;
}

}  // namespace

Invocation::Invocation(Call& call, Bytes name, std::optional<ScriptFlags> flags)
    : call_(call), name_(name), flags_(flags), readOnly_(call.command.spec->has(Flag::ReadOnly)) {
  if (call.context.settings.cluster) {
    if (flags && flags->forbidsCluster())
      fail("ERR Can not run script on cluster, 'no-cluster' flag is set.");
    slots_.add(call.command.spec->keys.find(call.args.all()));
  }
  if (!flags && refusesStaleReads(call.server)) fail(kPrimaryDown);
  if (flags && readOnly_ && !flags->forbidsWrites()) {
    fail("ERR Can not execute a script with write flag using *_ro command.");
  }
  if (flags && flags->needsRoom() && call.server.isOutOfMemory()) {
    fail("OOM allow-oom flag is not set on the script, can not run it when used memory > 'maxmemory'");
  }
  readOnly_ |= flags && flags->forbidsWrites();
  // The script has a client of its own, so its SELECT and `redis.setresp` do not affect the caller.
  client_.id = call.client.id;
  client_.db = call.client.db;
  client_.address = "lua";
  client_.user = call.client.user;
  client_.noTouch = call.client.noTouch;
  client_.localAddress = call.client.localAddress;
  client_.readsReplicas = call.client.readsReplicas;
  client_.askingFor = call.client.askingFor;
}

Invocation& Invocation::of(lua_State* state) {
  Invocation* invocation = Vm::of(state).invocation;
  if (!invocation) raiseError(state, "ERR redis.call/pcall can only be called inside a script invocation");
  return *invocation;
}

void Invocation::run(lua_State* state, int arguments) {
  Vm::of(state).invocation = this;
  if (call_.notes) call_.notes->lua.hasRun = true;
  const int handler = lua_gettop(state) - arguments;
  lua_pushcfunction(state, locateError);
  lua_insert(state, handler);
  const int status = lua_pcall(state, arguments, 1, handler);
  if (status != 0 && status != LUA_ERRRUN && status != LUA_ERRERR) abortScript(state);
  if (status != 0) failWithError(state);

  if (const auto error = lua_istable(state, -1) ? stringField(state, -1, "err") : std::nullopt) {
    pushField(state, -1, kCountedField);
    call_.passesErrorOn = lua_toboolean(state, -1) != 0;
    fail(untilNul(*error));
  }
  writeValue(state, call_.reply, client_.protocol == 3);
}

void Invocation::failWithError(lua_State* state) {
  if (!lua_istable(state, -1)) {
    const Bytes cause = lua_isstring(state, -1) ? bytesAt(state, -1) : "execution failure";
    fail("ERR Error running script {}, {}", name_, cause.substr(0, 100));
  }
  std::string message = textField(state, "err").value_or("ERR unknown error");
  const auto source = textField(state, "source");
  const auto line = textField(state, "line");
  if (source && line) {
    const std::string name = call_.context.has(Quirk::UnnamedScriptErrors) ? "" : fmt::format(" {},", name_);
    message += fmt::format(" script:{} on {}:{}.", name, *source, *line);
    traceError(state, static_cast<int>(parseInteger(*line).value_or(0)));
  }
  pushField(state, -1, kCountedField);
  call_.passesErrorOn = lua_toboolean(state, -1) != 0;
  call_.errorHasLines = !call_.context.has(Quirk::FlattensScriptErrors);
  fail(message);
}

LuaTrace::InnerCall* Invocation::traceCall(lua_State* state, Argv argv) const {
  LuaTrace::InnerCall* traced = call_.notes ? call_.notes->lua.addCall(argv) : nullptr;
  if (traced) traced->place = currentPlace(state);
  return traced;
}

bool Invocation::runCommand(lua_State* state, Argv argv) {
  LuaTrace::InnerCall* traced = traceCall(state, argv);
  const auto command = admit(argv);
  if (!command) {
    if (traced) LuaTrace::setReply(*traced, fmt::format("-{}\r\n", command.error()));
    spendOnError(state);
    call_.server.countRefusal(command.error(), server().commands().find(argv));
    pushError(state, command.error(), true);
    return false;
  }
  WorkMeter& work = call_.context.work;
  constexpr uint64_t kStepsPerReplyItem = 10;
  constexpr uint64_t kCopiedBytesPerStep = 16;
  const auto steps = [&] {
    // Nodes that are allocated separately count twice.
    return work.total() + work.followed + work.allocated + work.released + work.arithmetic +
           kStepsPerReplyItem * work.replyItems + work.copiedBytes / kCopiedBytesPerStep;
  };
  const uint64_t stepsBefore = steps();
  client_.output.clear();
  ReplyWriter reply(client_.output, client_.protocol, work);
  const uint64_t workBefore = traced ? work.total() : 0;
  const double microsBefore = traced ? work.estimateMicros() : 0;
  const bool succeeded =
      call_.server.runNested(client_, **command, argv, reply, traced ? &traced->measures : nullptr);
  if (traced) {
    traced->command = *command;
    traced->measures[static_cast<size_t>(Quantity::KeysGiven)] = (*command)->spec->keys.find(argv).size();
    traced->work = work.total() - workBefore;
    traced->micros = work.estimateMicros() - microsBefore;
    LuaTrace::setReply(*traced, client_.output);
  }

  constexpr uint64_t kStepsPerCommand = 30;
  if (!succeeded) spendOnError(state);
  spend(state, kStepsPerCommand + steps() - stepsBefore);
  // Commands such as INFO count no work, so they are charged by the size of their reply.
  if (!(*command)->spec->has(Flag::ReadOnly | Flag::Write)) spend(state, 2 * uint64_t{client_.output.size()});
  // The arguments may fill the stack.
  lua_settop(state, 0);
  Bytes resp = client_.output;
  pushReply(state, resp);
  return succeeded;
}

std::expected<const Command*, std::string> Invocation::admit(Argv argv) {
  using Cause = CommandTable::Refusal::Cause;
  const auto refuse = [&](Bytes error) {
    return std::unexpected(std::string(call_.context.profile().word(error)));
  };
  const auto command = server().commands().resolve(argv);
  if (!command) {
    const Cause cause = command.error().cause;
    if (cause == Cause::LeftOut) {
      if (call_.notes) call_.notes->noteLeftOut(command.error().leftOut, client_.db, argv);
      return std::unexpected(command.error().message);
    }
    return refuse(cause == Cause::Arity ? "ERR Wrong number of args calling Redis command from script"
                                        : "ERR Unknown Redis command called from script");
  }
  const CommandSpec& spec = *(*command)->spec;
  if (spec.has(Flag::NoScript)) return refuse("ERR This Redis command is not allowed from script");
  if (!spec.has(Flag::Stale) && refusesStaleReads(server()))
    return std::unexpected("ERR Can not execute the command on a stale replica");
  if (const auto denial = call_.server.access().enforce(call_.client, **command, argv, true))
    return std::unexpected(acl::errorInScript(*denial, client_.user->name(), call_.context.profile()));
  if (readOnly_ && spec.has(Flag::Write | Flag::MayReplicate)) {
    return std::unexpected("ERR Write commands are not allowed from read-only scripts.");
  }
  if (auto refusal = refusalOfWrite(server(), spec.flags)) return std::unexpected(*std::move(refusal));
  // A script that has already written may go on writing. One that declares flags was checked before it began.
  if (spec.has(Flag::DenyOom) && server().isOutOfMemory() && !hasWritten_ && !flags_) {
    return std::unexpected(std::string(kOverMaxmemory));
  }
  hasWritten_ |= spec.has(Flag::Write);
  if (auto refusal = refusalInCluster(**command, argv)) return std::unexpected(*std::move(refusal));
  return *command;
}

std::optional<std::string> Invocation::refusalInCluster(const Command& command, Argv argv) {
  if (!call_.context.settings.cluster) return std::nullopt;
  const std::vector<Bytes> keys = command.routedWords(argv);
  switch (server().peers().route(keys, command.spec->flags, client_).kind) {
    case Route::Kind::Here:
      break;
    case Route::Kind::CrossSlot:
      return fmt::format(
          "ERR Command '{}' in script attempted to access keys that don't hash to the same slot",
          command.wireName());
    case Route::Kind::TryAgain:
      return fmt::format(
          "ERR Unable to execute command '{}' in script because undeclared keys were accessed during "
          "rehashing "
          "of the slot",
          command.wireName());
    case Route::Kind::Down:
      return "ERR Script attempted to execute a command while the cluster is down";
    case Route::Kind::DownForWrites:
      return "ERR Script attempted to execute a write command while the cluster is down and readonly";
    case Route::Kind::Moved:
    case Route::Kind::Ask:
      return "ERR Script attempted to access a non local key in a cluster node";
  }
  if (!flags_ || flags_->mayCrossSlots()) return std::nullopt;
  SlotCheck together = slots_;
  together.add(keys);
  if (together.isCrossed()) return "ERR Script attempted to access keys that do not hash to the same slot";
  slots_ = together;
  return std::nullopt;
}

void pushList(lua_State* state, Argv words) {
  lua_createtable(state, static_cast<int>(words.size()), 0);
  int index = 0;
  for (const Bytes word : words) {
    push(state, word);
    lua_rawseti(state, -2, ++index);
  }
}

void compile(lua_State* state, Bytes code, const char* chunkName, Bytes errorPrefix) {
  if (luaL_loadbuffer(state, std::to_address(code.begin()), code.size(), chunkName) != 0) {
    traceErrorIn(state, bytesAt(state, -1));
    fail("{}{}", errorPrefix, untilNul(bytesAt(state, -1)));
  }
}

}  // namespace kvlab::lua
