#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

// The sets of flags that a command's spec holds. COMMAND lists the members of each in the order of their
// bits.
namespace kvlab {

enum class Flag : uint32_t {
  None = 0,
  Write = 1 << 0,
  ReadOnly = 1 << 1,
  DenyOom = 1 << 2,
  Admin = 1 << 3,
  PubSub = 1 << 4,
  NoScript = 1 << 5,
  Blocking = 1 << 6,
  Loading = 1 << 7,
  Stale = 1 << 8,
  SkipMonitor = 1 << 9,
  SkipSlowlog = 1 << 10,
  Asking = 1 << 11,
  Fast = 1 << 12,
  NoAuth = 1 << 13,
  NoMandatoryKeys = 1 << 14,
  NoAsyncLoading = 1 << 15,
  NoMulti = 1 << 16,
  AllowBusy = 1 << 17,

  // COMMAND does not list the flags below.

  // Not a write, but Redis may send it to replicas, so CLIENT PAUSE WRITE holds it back.
  MayReplicate = 1 << 18,
  // A cluster routes it by its shard channels, as if they were keys.
  RoutedByChannel = 1 << 19,
  // Runs at once after MULTI, instead of being queued.
  NotQueued = 1 << 20,
  // Runs the queued commands: it is checked against their flags and slots, and a refusal discards them.
  RunsTransaction = 1 << 21,
  // A RESP2 client may send it while it has subscriptions.
  AllowSubscribed = 1 << 22,
  // Its replies are Pub/Sub messages, which CLIENT REPLY does not suppress.
  RepliesWithMessages = 1 << 23,
  // Its reply is text for people, which redis-cli prints without quotes or escapes.
  RepliesWithReport = 1 << 24,
  // Counts as an access to its keys even under CLIENT NO-TOUCH.
  AlwaysTouches = 1 << 25,
  // Refused, as writes are, while snapshots fail, so that monitoring notices.
  HealthCheck = 1 << 26,
  // Its first argument, or each if it takes any number, is a channel or a pattern that ACL rules must allow.
  UsesChannels = 1 << 27,
  UsesChannelPatterns = 1 << 28,
  // It does not count as the next command for CLIENT CACHING.
  KeepsCachingChoice = 1 << 29,
  // A cluster node runs it on a slot that is moving, wherever its keys are.
  MovesKeys = 1 << 30,
  // It is for the lab, and not for the server: no fault applies to it, and a stopped node still takes it.
  ControlsLab = 1U << 31,
};

// What a command does to a key: the flags of Redis's key specifications.
enum class KeyUse : uint32_t {
  None = 0,
  // Exactly one of these four: the value is only read, changed in place, overwritten or removed.
  RO = 1 << 0,
  RW = 1 << 1,
  OW = 1 << 2,
  RM = 1 << 3,
  // The user's data is returned or copied. Metadata, such as a length or a type, does not count.
  Access = 1 << 4,
  // The user's data is replaced, added to or deleted.
  Update = 1 << 5,
  Insert = 1 << 6,
  Delete = 1 << 7,
  // The argument is a shard channel, which clients route as they would a key.
  NotKey = 1 << 8,
  // The arguments decide: see CommandSpec::keyUseOfCall.
  VariableFlags = 1 << 9,
};

// Hints for cluster clients and proxies. The engine acts on none of them.
enum class Tip : uint32_t {
  None = 0,
  NondeterministicOutput = 1 << 0,
  NondeterministicOrder = 1 << 1,
  // Which nodes to send the command to.
  RequestAllNodes = 1 << 2,
  RequestAllShards = 1 << 3,
  RequestMultiShard = 1 << 4,
  RequestSpecial = 1 << 5,
  // How to combine their replies.
  ResponseSum = 1 << 6,
  ResponseMin = 1 << 7,
  ResponseLogicalAnd = 1 << 8,
  ResponseAllSucceeded = 1 << 9,
  ResponseOneSucceeded = 1 << 10,
  ResponseSpecial = 1 << 11,
};

// ACL categories.
enum class Category : uint32_t {
  None = 0,
  Keyspace = 1 << 0,
  Read = 1 << 1,
  Write = 1 << 2,
  Set = 1 << 3,
  SortedSet = 1 << 4,
  List = 1 << 5,
  Hash = 1 << 6,
  String = 1 << 7,
  Array = 1 << 8,
  Bitmap = 1 << 9,
  HyperLogLog = 1 << 10,
  Geo = 1 << 11,
  Stream = 1 << 12,
  PubSub = 1 << 13,
  Admin = 1 << 14,
  Fast = 1 << 15,
  Slow = 1 << 16,
  Blocking = 1 << 17,
  Dangerous = 1 << 18,
  Connection = 1 << 19,
  Transaction = 1 << 20,
  Scripting = 1 << 21,
};

template <typename T>
concept CommandFlags =
    std::same_as<T, Flag> || std::same_as<T, KeyUse> || std::same_as<T, Tip> || std::same_as<T, Category>;

template <CommandFlags Flags>
constexpr Flags operator|(Flags left, Flags right) {
  return static_cast<Flags>(std::to_underlying(left) | std::to_underlying(right));
}

template <CommandFlags Flags>
constexpr Flags& operator|=(Flags& left, Flags right) {
  return left = left | right;
}

template <CommandFlags Flags>
constexpr bool hasAny(Flags flags, Flags wanted) {
  return (std::to_underlying(flags) & std::to_underlying(wanted)) != 0;
}

}  // namespace kvlab
