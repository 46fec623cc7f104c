#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/conversion.hpp"
#include "base/time.hpp"
#include "runtime/command_spec.hpp"
#include "types/value.hpp"

namespace kvlab {

using ClientId = uint32_t;

// A blocked command. When one of its keys is ready, the command simply runs again.
struct Wait {
  const Command* command = nullptr;
  std::vector<std::string> argv;
  std::vector<std::string> keys;
  // A key is ready when it holds this type.
  Type type{};
  // Or, with this, when it no longer does.
  bool wakesOnDeletion = false;
  // When the wait ends with a null array.
  std::optional<Millis> deadline;
};

struct KeyConversion {
  std::string key;
  Conversion conversion;
};

// What one run of a command came to.
struct Outcome {
  // Null if the request named no command that could run.
  const Command* command = nullptr;
  bool error = false;
  WorkMeter work;
  Measures measures{};
  std::vector<KeyConversion> conversions;
};

struct Client;

// Follows one client's commands. A command that blocks is run, and so reported, again when it wakes.
class CommandObserver {
 public:
  virtual ~CommandObserver() = default;
  virtual void beforeCommand(Client& client, const Command& command, Argv argv) = 0;
  // Also for a refused request and for a wait that timed out, which have no `beforeCommand`.
  virtual void afterCommand(Client& client, const Outcome& outcome) = 0;
};

// One connection.
struct Client {
  ClientId id = 0;
  std::string name;
  int db = 0;
  int protocol = 2;

  RequestReader requests;
  // Replies that the host has not taken yet.
  std::string output;
  // It takes no more commands, and its host should close it once the output is out.
  bool closing = false;

  std::optional<Wait> wait;
  CommandObserver* observer = nullptr;
};

}  // namespace kvlab
