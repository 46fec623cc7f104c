#include "base/memory.hpp"
#include "types/stream.hpp"

namespace kvlab {

// The last node is allocated with room to grow. The others have been cut to size, and are taken to be alike.
uint64_t Stream::allocated() const {
  constexpr int64_t kLargestReserve = 4096;
  if (nodes_.empty()) return memory();
  const WorkMeter before = context_.work;
  const uint64_t lastBytes = nodes_.last()->bytes().size();
  context_.work = before;

  const int64_t nodeLimit = context_.settings.streamNodeMaxBytes;
  const auto reserve =
      static_cast<uint64_t>(nodeLimit > 0 ? std::min(nodeLimit, kLargestReserve) : kLargestReserve);
  uint64_t listpacks = memory::allocation(std::max(lastBytes, reserve));
  if (const uint64_t others = nodes_.size() - 1; others > 0) {
    listpacks += others * memory::allocation((listpackBytes_ - lastBytes) / others);
  }
  return memory() - listpackBytes_ + listpacks;
}

}  // namespace kvlab
