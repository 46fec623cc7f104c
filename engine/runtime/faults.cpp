#include "runtime/faults.hpp"

#include "base/glob.hpp"

namespace kvlab {
namespace {

bool isAnyOr(Bytes wanted, Bytes given) { return wanted.empty() || wanted == given; }

bool matches(const Fault& fault, const Faults::Attempt& attempt) {
  const Bytes name = attempt.command.name;
  if (!isAnyOr(fault.command, name) && fault.command != name.substr(0, name.find(' '))) return false;
  if (!isAnyOr(fault.client, attempt.client) || !isAnyOr(fault.node, attempt.node)) return false;
  return fault.key.empty() ||
         std::ranges::any_of(attempt.command.spec->keys.find(attempt.argv),
                             [&](Bytes key) { return keyPatternMatches(fault.key, key); });
}

}  // namespace

bool Faults::isDown(Bytes node) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    const Fault& fault = entry.fault;
    const bool isForAll = fault.command.empty() && fault.key.empty() && fault.client.empty();
    return fault.action == Fault::Action::Down && isForAll && fault.after == 0 && !fault.times &&
           isAnyOr(fault.node, node);
  });
}

void Faults::remove(Bytes name) {
  std::erase_if(entries_, [&](const Entry& entry) { return isAnyOr(name, entry.fault.name); });
}

std::optional<Faults::Entry> Faults::strike(const Attempt& attempt, Id passed) {
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    Fault& fault = entry->fault;
    if (entry->id <= passed || fault.times == 0U || !matches(fault, attempt)) continue;
    if (fault.after > 0) {
      --fault.after;
      continue;
    }
    if (fault.times) --*fault.times;
    Entry struck = *entry;
    // A silence stays when it is used up, since its removal is what frees its commands.
    if (fault.times == 0U && fault.action != Fault::Action::Silence) entries_.erase(entry);
    return struck;
  }
  return std::nullopt;
}

}  // namespace kvlab
