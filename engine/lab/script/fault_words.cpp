#include "lab/script/fault_words.hpp"

#include "base/numbers.hpp"
#include "lab/other_servers.hpp"

namespace kvlab {
namespace {

constexpr std::pair<Bytes, Fault::Action> kFaultSwitches[] = {{"losereply", Fault::Action::LoseReply},
                                                              {"drop", Fault::Action::Drop},
                                                              {"down", Fault::Action::Down},
                                                              {"silent", Fault::Action::Silence}};
constexpr std::pair<Bytes, std::string Fault::*> kFaultTexts[] = {
    {"name", &Fault::name},     {"command", &Fault::command}, {"key", &Fault::key},
    {"client", &Fault::client}, {"node", &Fault::node},       {"error", &Fault::error}};

// So that the API's "loseReply" and a script's "lose-reply" are one.
std::string settingName(Bytes word) {
  std::string name = lowercase(word);
  std::erase(name, '-');
  return name;
}

bool setAction(Fault& fault, Fault::Action action) {
  return std::exchange(fault.action, action) == Fault::Action::None;
}

// False if there is no such setting, or it cannot have that value.
bool setValue(Fault& fault, Bytes name, Bytes value) {
  if (value.empty() || (name == "error" && !setAction(fault, Fault::Action::Error))) return false;
  for (const auto& [known, field] : kFaultTexts) {
    if (name != known) continue;
    fault.*field = name == "command" ? spelledAsCommand(value)
                   : name == "node"  ? lowercase(value)
                                     : std::string(value);
    return true;
  }
  if (name == "delay" || name == "delayms") {
    const auto delay = parseDuration(name == "delay" ? std::string(value) : fmt::format("{}ms", value));
    fault.delay = delay.value_or(0);
    return delay.has_value();
  }
  const std::optional<uint64_t> count =
      std::ranges::all_of(value, isDigit) ? parseUnsigned(value) : std::nullopt;
  if (name == "times") fault.times = count;
  if (name == "after") fault.after = count.value_or(0);
  return count && (name == "times" || name == "after");
}

}  // namespace

FaultRequest readFault(Statement& statement) {
  const std::vector<ScriptWord>& words = statement.words;
  if (words.size() <= 3 &&
      (equalsIgnoreCase(words[1].text, "OFF") || equalsIgnoreCase(words[1].text, "CLEAR")))
    return {.fault = {.name = words.size() == 3 ? words[2].text : ""}, .removes = true};
  Fault fault;
  bool hasDelay = false;
  for (size_t index = 1; index < words.size(); ++index) {
    const ScriptWord& word = words[index];
    const size_t equals = word.text.find('=');
    const std::string name = settingName(Bytes(word.text).substr(0, equals));
    const auto* const action =
        std::ranges::find(kFaultSwitches, name, &std::pair<Bytes, Fault::Action>::first);
    bool isSound = false;
    if (action != std::end(kFaultSwitches)) {
      isSound = equals == Bytes::npos && setAction(fault, action->second);
    } else if (equals != Bytes::npos) {
      isSound = setValue(fault, name, Bytes(word.text).substr(equals + 1));
    } else if (++index < words.size()) {
      isSound = setValue(fault, name, words[index].text);
    }
    hasDelay |= name.starts_with("delay");
    if (!isSound) {
      statement.remark(Remark::BadFault, word);
      return {};
    }
  }
  if (fault.action == Fault::Action::None && !hasDelay) statement.remark(Remark::BadFault, words.back());
  if (!fault.command.empty() && !isCommandAnywhere(fault.command))
    statement.remark(Remark::UnknownCommand, words.back().source, fault.command);
  return {std::move(fault)};
}

}  // namespace kvlab
