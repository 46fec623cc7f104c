#pragma once

#include <array>
#include <bitset>

#include "runtime/command_spec.hpp"

namespace kvlab::lua {

// What a script declares about itself, in its first line or as it registers a function.
class ScriptFlags {
 public:
  static constexpr std::array<Bytes, 5> kNames{"no-writes", "allow-oom", "allow-stale", "no-cluster",
                                               "allow-cross-slot-keys"};

  // False if there is no such flag.
  bool add(Bytes name) {
    const auto index = static_cast<size_t>(std::ranges::find(kNames, name) - kNames.begin());
    if (index < kNames.size()) flags_.set(index);
    return index < kNames.size();
  }

  bool has(size_t index) const { return flags_[index]; }
  size_t count() const { return flags_.count(); }
  bool forbidsWrites() const { return has(0); }
  bool needsRoom() const { return !forbidsWrites() && !has(1); }
  bool allowsStale() const { return has(2); }
  bool forbidsCluster() const { return has(3); }
  bool mayCrossSlots() const { return has(4); }

  // The flags of the command that runs the script, adjusted for these.
  Flag applyTo(Flag flags) const {
    const auto others =
        static_cast<Flag>(std::to_underlying(flags) & ~std::to_underlying(Flag::MayReplicate | Flag::Stale));
    return others | (allowsStale() ? Flag::Stale : Flag::None) |
           (forbidsWrites() ? Flag::None : Flag::Write) | (needsRoom() ? Flag::DenyOom : Flag::None);
  }

 private:
  std::bitset<kNames.size()> flags_;
};

}  // namespace kvlab::lua
