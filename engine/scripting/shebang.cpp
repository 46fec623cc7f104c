#include "scripting/shebang.hpp"

#include "protocol/words.hpp"

namespace kvlab::lua {

std::optional<Shebang> Shebang::parse(Bytes source) {
  const size_t end = untilNul(source).find('\n');
  if (end == Bytes::npos) return std::nullopt;
  auto words = splitWords(source.substr(0, end));
  if (!words) return std::nullopt;
  return Shebang{*std::move(words), source.substr(end)};
}

}  // namespace kvlab::lua
