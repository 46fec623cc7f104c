#pragma once

#include <cstddef>
#include <cstdint>

// kvlab's own limits, which a real server does not have. docs/limits.md lists them.
namespace kvlab::limits {

inline constexpr size_t kMegabyte = size_t{1} << 20;

// Room for the longest string that Redis can hold, and its framing.
inline constexpr size_t kReplyBytes = 513 * kMegabyte;
// Messages queued for a subscriber that is reading normally, while the lab is too busy to deliver them.
inline constexpr size_t kUnreadBytes = 513 * kMegabyte;
// SRANDMEMBER, HRANDFIELD and ZRANDMEMBER with a negative count.
inline constexpr int64_t kRandomPicks = 10'000'000;
// Values that the GET patterns of one SORT fetch, if it has several.
inline constexpr uint64_t kSortLookups = 10'000'000;
// Steps of glob matching (pattern bytes read), beyond an allowance for each byte of the text.
inline constexpr int64_t kGlobSteps = 100'000'000;
// The total MEMORY USAGE of all keys, past which commands that add data are refused.
inline constexpr uint64_t kDatasetBytes = 1024 * kMegabyte;
// The same total when loading an RDB file of the version that kvlab writes. It is higher so that kvlab can
// load its own files: one last command, such as COPY, may have doubled the data.
inline constexpr uint64_t kOwnFileBytes = 2 * kDatasetBytes;
// The part of an RDB file that one key may take, when the file is analysed.
inline constexpr size_t kAnalyzedKeyBytes = 768 * kMegabyte;
// Words of one command, and commands of one transaction.
inline constexpr size_t kWords = 5'000'000;
inline constexpr size_t kTransactionBytes = 513 * kMegabyte;
inline constexpr size_t kClients = 10'000;
// The primaries of a lab, and the faults that it holds at once.
inline constexpr size_t kShards = 16;
inline constexpr size_t kFaults = 1000;
// The setting `databases`.
inline constexpr int kDatabases = 10'000;
// Writes held in the append-only log, or in transit to the replica. Past it, a snapshot replaces them.
inline constexpr size_t kEffectBytes = 256 * kMegabyte;
// One string in an RDB file or a DUMP payload, after decompression.
inline constexpr size_t kStoredStringBytes = 512 * kMegabyte;

// The steps of one Lua script (its instructions, plus the work of the libraries and commands that it calls),
// and the memory of a Lua state.
inline constexpr int64_t kLuaSteps = 200'000'000;
inline constexpr size_t kLuaBytes = 256 * kMegabyte;
// Nesting depth of a script's reply, and of JSON and MessagePack.
inline constexpr int kLuaNesting = 1000;
// Total recursion depth in Lua's libraries. A level of pattern matching counts 1, one of JSON or MessagePack
// 2.
inline constexpr int kLuaFrames = 2200;

inline constexpr size_t kScriptBytes = 64 * kMegabyte;
// One reply as text; the steps that a run gives at once, as JSON; the keys that one step describes.
inline constexpr size_t kPrintedBytes = 64 * kMegabyte;
inline constexpr size_t kStepsBytes = 128 * kMegabyte;
inline constexpr size_t kStepKeys = 10'000;
// `:repeat`, and a line's leading count.
inline constexpr int64_t kRepeats = 10'000'000;

}  // namespace kvlab::limits
