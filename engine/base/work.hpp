#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace kvlab {

class Trace;

#ifdef KVLAB_WITHOUT_METER
// Counts nothing, so that a benchmark can show what counting costs.
struct WorkCount {
  void operator++() {}
  void operator+=(uint64_t /*count*/) {}
  operator uint64_t() const { return 0; }
};
#else
using WorkCount = uint64_t;
#endif

// Counters of the main thread's work, one for each kind of operation. docs/cost.md describes them.
struct WorkMeter {
  static constexpr uint64_t kBytesPerLine = 64;

  // Operations on entries in contiguous memory, as in a listpack.
  WorkCount visited{};
  WorkCount compared{};  // only compared with what is sought
  WorkCount moved{};
  WorkCount freed{};
  WorkCount lines{};  // cache lines of plain bytes

  // Operations on nodes that are allocated separately.
  WorkCount followed{};  // reached by following a link to a neighbour
  WorkCount probed{};    // reached by random access: in a hash table, or on a search path
  WorkCount allocated{};
  WorkCount released{};

  // These add to the estimated time, but not to `total`.
  WorkCount remoteness{};  // cache misses; see `probe`
  WorkCount copiedBytes{};
  WorkCount replyItems{};
  WorkCount commands{};
  WorkCount instructions{};  // Lua's
  WorkCount handOvers{};     // jobs passed to the background thread

  // The `total` of what was left to the background thread.
  WorkCount inBackground{};

  // Arithmetic that none of the above stands for, in units of about one instruction of Lua. It only spends a
  // script's budget.
  WorkCount arithmetic{};

  // Records where in the structures the work is done. Null unless the command is being traced.
  Trace* trace = nullptr;

  void scan(uint64_t bytes) { lines += (bytes + kBytesPerLine - 1) / kBytesPerLine; }

  // Counts random accesses to nodes. `remoteness` models their cache misses: it grows by one for each
  // doubling of the structure beyond what the processor's cache holds.
  void probe(uint64_t nodes, size_t structureSize) {
    constexpr int kCachedSizeBits = 12;
    probed += nodes;
    remoteness += nodes * static_cast<uint64_t>(std::bit_width(structureSize >> kCachedSizeBits));
  }

  // Reassigns the work counted since `before` to the background thread.
  void handOverSince(const WorkMeter& before) {
    const uint64_t work = total() - before.total();
    *this = before;
    ++handOvers;
    inBackground += work;
  }

  uint64_t total() const {
    return visited + compared + moved + freed + lines + followed + probed + allocated + released;
  }

  // An estimate of a real server's time.
  double estimateMicros() const;

  WorkMeter& operator+=(const WorkMeter& other);
  void reset();
};

// One counter of the WorkMeter, and how long one unit of it takes on a real server.
struct WorkPrice {
  std::string_view name;
  WorkCount WorkMeter::* count;
  double nanos;
};

inline constexpr size_t kPricedKinds = 15;
const std::array<WorkPrice, kPricedKinds>& workPrices();

}  // namespace kvlab
