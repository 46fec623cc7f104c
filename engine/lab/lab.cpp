#include "lab/lab.hpp"

#include <new>
#include <utility>

#include "lab/lab_directives.hpp"
#include "lab/other_servers.hpp"
#include "lab/report/rdb_report.hpp"

namespace kvlab {

// NOLINTNEXTLINE(performance-unnecessary-value-param): try_emplace moves it
Lab::Handle Lab::start(std::string script, const RunOptions& options) {
  runs_.try_emplace(++lastHandle_, target_, std::move(script), options);
  return lastHandle_;
}

std::string Lab::resume(Handle run, RunBudget budget, bool pauses) {
  const auto found = runs_.find(run);
  if (found != runs_.end() && !found->second.resume(budget, pauseIf(pauses))) return {};
  return report(run);
}

std::string Lab::cancel(Handle run) {
  if (const auto found = runs_.find(run); found != runs_.end()) found->second.cancel();
  return report(run);
}

std::string Lab::report(Handle run) {
  const auto found = runs_.find(run);
  if (found == runs_.end())
    return R"({"steps":[],"state":"done","client":"main","nextLine":null,"repeat":null})";
  JsonWriter json;
  found->second.report(json);
  if (found->second.isOver()) runs_.erase(found);
  return json.take();
}

bool Lab::answerAs(Bytes server) {
  const Profile* profile = findProfile(server);
  return profile && !environment_.answerAs(*profile);
}

std::optional<std::string> Lab::deny(Argv names) {
  std::vector<std::string> denied;
  for (const Bytes name : names) {
    if (!isCommandAnywhere(denied.emplace_back(spelledAsCommand(name)))) return std::string(name);
  }
  environment_.deny(std::move(denied));
  return std::nullopt;
}

std::string Lab::direct(Argv words) {
  const std::optional<Diagnostic> refusal = kvlab::direct(environment_, words, environment_.node());
  return refusal ? refusal->text() : "";
}

std::string Lab::drive(Argv words) {
  if (ScriptClient* sender = environment_.clients().open(words[0])) {
    sender->drive(words.subspan(1));
    return takeDriven();
  }
  DrivenEvents refusal;
  refusal.addReply({words[0], 0}, 0, false, "-ERR max number of clients reached\r\n");
  return refusal.take();
}

std::string Lab::saveRdb(std::optional<Millis> realTime, const Profile* format) try {
  return environment_.topology().exportFile(environment_.node(), realTime, format);
} catch (const std::bad_alloc&) {
  return {};
}

std::string Lab::loadRdb(std::string file) {
  ScriptClients& clients = environment_.clients();
  JsonWriter json;
  try {
    writeLoadReport(json, environment_.topology().load(environment_.node(), std::move(file)));
    clients.settle();
  } catch (const rdb::Fault& fault) {
    writeFault(json, fault);
  }
  return json.take();
}

Lab::CallState Lab::call(Bytes request, std::string& reply) {
  callReader_.append(request);
  const CallState state = call(callReader_.next(INT64_MAX), reply);
  callReader_.append({});
  return state;
}

Lab::CallState Lab::call(Argv argv, std::string& reply) {
  ScriptClient& sender = *environment_.clients().open(kMainClient);
  if (!sender.waitOut({})) return CallState::WaitsForEver;
  // A synchronous caller has no way to receive what was pushed to it between calls.
  sender.dropMessages();
  sender.send(argv, nullptr);
  if (sender.wait() && sender.wait()->isForLab()) {
    // The directive may be a reset, which leaves nothing of the sender.
    const std::vector<std::string> words = sender.wait()->argv;
    sender.abandon();
    const std::string error = directForCommand(environment_, words, sender.node());
    reply = error.empty() ? "+OK\r\n" : fmt::format("-{}\r\n", error);
    return CallState::Answered;
  }
  if (sender.wait()) return CallState::Blocked;
  takeOutput(*sender.client(), reply);
  return CallState::Answered;
}

Lab::CallState Lab::awaitReply(bool pauses, std::string& reply) {
  ScriptClient& sender = *environment_.clients().find(kMainClient);
  if (!sender.waitOut(pauseIf(pauses))) {
    sender.abandon();
    return CallState::WaitsForEver;
  }
  if (sender.wait()) return CallState::Blocked;
  takeOutput(*sender.client(), reply);
  return CallState::Answered;
}

}  // namespace kvlab
