#include "lab/environment.hpp"

#include "lab/lab_directives.hpp"

namespace kvlab {

std::optional<std::string> Environment::answerAs(const Profile& profile) {
  if (&profile == &commands_.profile()) return std::nullopt;
  for (const Node* node : topology().nodes()) {
    if (auto key = rdb::firstKeyBeyond(node->server().keyspace(), profile)) return key;
  }
  topology().changeProfile([&] {
    const std::vector<std::string> denied = commands_.denied();
    commands_ = commands::commandTable(profile);
    commands_.deny(denied);
  });
  return std::nullopt;
}

std::string Environment::setUp(Argv words) {
  std::string fault = apply(words);
  if (fault.empty()) setup_.emplace_back(words.begin(), words.end());
  return fault;
}

std::string Environment::apply(Argv words) {
  if (words[0].starts_with(':')) {
    const std::optional<Diagnostic> refusal = direct(*this, words, topology().first());
    return refusal ? refusal->text() : "";
  }
  std::string reply = topology().first().server().runUnchecked(words);
  return reply.starts_with('-') ? reply : "";
}

void Environment::resetAt(Millis start) {
  options_.start = start;
  state_.emplace(commands_, options_, ports_);
  if (process_) topology().attach(*process_);
  transcripts_ = {};
  ++generation_;
  for (const std::vector<std::string>& words : setup_) apply(std::vector<Bytes>(words.begin(), words.end()));
}

}  // namespace kvlab
