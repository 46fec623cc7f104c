#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace kvlab {

class Trace;

#ifdef KVLAB_WITHOUT_METER
// Counts nothing, so that a benchmark can show what counting costs.
struct Tally {
  void operator++() {}
  void operator+=(uint64_t /*count*/) {}
  operator uint64_t() const { return 0; }
};
#else
using Tally = uint64_t;
#endif

// What the main thread has done, in kinds that take different times. docs/cost.md describes them.
struct WorkMeter {
  static constexpr uint64_t kBytesPerLine = 64;

  // Entries that lie side by side, as in a listpack.
  Tally visited{};
  Tally compared{};  // only checked against what is sought
  Tally moved{};
  Tally freed{};
  Tally lines{};  // cache lines of plain bytes

  // Nodes, each in an allocation of its own.
  Tally followed{};  // the next one in order
  Tally probed{};    // one that may lie anywhere: in a hash table, or on a search path
  Tally allocated{};
  Tally released{};

  // These cost time, but are no part of `total`.
  Tally remoteness{};  // see `probe`
  Tally copiedBytes{};
  Tally replyItems{};
  Tally commands{};
  Tally instructions{};  // Lua's
  Tally handOvers{};     // to the background thread

  // The `total` of what was left to the background thread.
  Tally inBackground{};

  // Where the work is done, while a command of a run that wants pictures is under way.
  Trace* trace = nullptr;

  void scan(uint64_t bytes) { lines += (bytes + kBytesPerLine - 1) / kBytesPerLine; }

  // Each doubling of a structure past what the processor's cache holds makes its nodes slower to reach.
  void probe(uint64_t nodes, size_t structureSize) {
    constexpr int kCachedSizeBits = 12;
    probed += nodes;
    remoteness += nodes * static_cast<uint64_t>(std::bit_width(structureSize >> kCachedSizeBits));
  }

  // What has been counted since `before` was not the main thread's work after all.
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

// A kind of count, and what one of it takes on a real server.
struct WorkPrice {
  std::string_view name;
  Tally WorkMeter::* count;
  double nanos;
};

inline constexpr size_t kPricedKinds = 15;
const std::array<WorkPrice, kPricedKinds>& workPrices();

}  // namespace kvlab
