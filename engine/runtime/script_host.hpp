#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/text.hpp"

namespace kvlab {

class Server;

// What stored libraries do to those that are loaded.
enum class LibraryPolicy { Flush, Append, Replace };

// What the scripting layer keeps for a server, from its first script on.
class ScriptHost {
 public:
  struct Refusal {
    // Among the sources.
    size_t index;
    // An error reply.
    std::string message;
  };

  // Makes the server's host if it has none yet. The scripting layer defines this.
  static ScriptHost& of(Server& server);

  virtual ~ScriptHost() = default;
  virtual uint64_t luaBytes() const = 0;
  virtual size_t cachedScripts() const = 0;

  // As FUNCTION LOAD was given them. Borrowed until a library comes or goes.
  virtual std::vector<Bytes> librarySources() const = 0;
  // Loads all of them, or none.
  virtual std::optional<Refusal> restoreLibraries(std::span<const std::string> sources,
                                                  LibraryPolicy policy) = 0;
};

}  // namespace kvlab
