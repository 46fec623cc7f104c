#include "protocol/printable.hpp"

namespace kvlab {
namespace {

bool isHarmless(char32_t character) {
  const bool control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
  const bool reordering =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return !control && !reordering;
}

void appendEscaped(std::string& out, Bytes bytes, Escaping escaping, Bytes alsoEscaped) {
  constexpr Bytes kNamed = "\n\r\t\a\b";
  constexpr Bytes kLetters = "nrtab";
  while (movePlainText(bytes, out)) {
    const CodePoint character = firstCodePoint(bytes);
    const bool kept = character.length > 0 && isHarmless(character.value) &&
                      (character.length == 1 || escaping == Escaping::Readable);
    if (kept) {
      if (alsoEscaped.contains(bytes[0])) out += '\\';
      out += bytes.substr(0, character.length);
    } else if (const size_t named = kNamed.find(bytes[0]); named != Bytes::npos) {
      out += {'\\', kLetters[named]};
    } else {
      out += "\\x" + toHex(bytes.substr(0, 1));
    }
    bytes.remove_prefix(kept ? character.length : 1);
  }
}

}  // namespace

void appendQuoted(std::string& out, Bytes bytes, Escaping escaping) {
  out += '"';
  appendEscaped(out, bytes, escaping, "\\\"");
  out += '"';
}

void appendPrintable(std::string& out, Bytes bytes) { appendEscaped(out, bytes, Escaping::Readable, ""); }

std::string printable(Bytes bytes) {
  std::string text;
  appendPrintable(text, bytes);
  return text;
}

}  // namespace kvlab
