#include "runtime/redaction.hpp"

#include "runtime/args.hpp"

namespace kvlab {

std::vector<Bytes> redacted(const Command& command, Argv argv) {
  constexpr Bytes kHidden = "(redacted)";
  std::vector<Bytes> shown(argv.begin(), argv.end());
  if (command.name == "AUTH") {
    std::fill(shown.begin() + 1, shown.end(), kHidden);
  } else if (command.name == "HELLO") {
    for (size_t index = 2; index + 2 < argv.size(); index += 2) {
      if (!isKeyword(argv[index], "AUTH")) continue;
      shown[index + 1] = shown[index + 2] = kHidden;
      ++index;
    }
  } else if (command.name == "CONFIG SET") {
    for (size_t index = 2; index + 1 < argv.size(); index += 2) {
      if (isKeyword(argv[index], "requirepass") || isKeyword(argv[index], "masterauth"))
        shown[index + 1] = kHidden;
    }
  }
  return shown;
}

}  // namespace kvlab
