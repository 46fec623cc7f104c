#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "runtime/command_spec.hpp"

namespace kvlab {

// What a script, `lab.call` or `lab.connect()` gets in place of a reply. A socket is simply closed.
inline constexpr Bytes kServerWentDown = "ERR the connection was lost: the server went down";
inline constexpr Bytes kConnectionDropped = "ERR the connection was lost: the server closed it";
inline constexpr Bytes kReplyLost = "ERR the connection was lost before the reply came";
inline constexpr Bytes kConnectionRefused = "ERR the connection was refused: the server is down";

// A way in which a server fails on demand, and the requests to which that happens.
struct Fault {
  enum class Action : uint8_t {
    // Only the delay.
    None,
    // `error` is the reply, and the command does not run.
    Error,
    // The command runs, and then the connection drops.
    LoseReply,
    // The connection drops, and the command does not run.
    Drop,
    // The same, and no new connection is taken.
    Down,
    // The command waits until the fault is removed.
    Silence,
  };

  // By which it can be removed. May be empty.
  std::string name;

  // Each is empty for any. `command` is in upper case, and stands for its subcommands too; `key` is a glob.
  std::string command;
  std::string key;
  std::string client;
  std::string node;
  // How many matching requests it lets pass first, and to how many it then happens.
  uint64_t after = 0;
  std::optional<uint64_t> times;

  // Before the action.
  Millis delay = 0;
  Action action = Action::None;
  std::string error;
};

// A lab's faults, the oldest first.
class Faults {
 public:
  // A place in that order; 0 is before them all.
  using Id = uint32_t;

  struct Entry {
    Id id;
    Fault fault;
  };

  struct Attempt {
    const Command& command;
    Argv argv;
    Bytes client;
    Bytes node;
  };

  bool empty() const { return entries_.empty(); }
  const std::vector<Entry>& all() const { return entries_; }
  bool has(Id id) const { return std::ranges::contains(entries_, id, &Entry::id); }
  // Whether the node takes no connections.
  bool isDown(Bytes node) const;

  void add(Fault fault) { entries_.push_back({++lastId_, std::move(fault)}); }
  // An empty name removes all.
  void remove(Bytes name);

  // The first fault after `passed` that happens to this attempt, which it counts.
  std::optional<Entry> strike(const Attempt& attempt, Id passed);

 private:
  std::vector<Entry> entries_;
  Id lastId_ = 0;
};

}  // namespace kvlab
