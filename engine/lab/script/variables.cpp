#include "lab/script/variables.hpp"

#include "base/numbers.hpp"

namespace kvlab {
namespace {

constexpr Bytes kIteration = "$i";
constexpr Bytes kNowInMillis = "$now_ms";
constexpr Bytes kNowInSeconds = "$now";

bool isLetterOrDigit(char byte) { return isDigit(byte) || isLower(toLower(byte)); }

// `$id` and `$nowhere` are plain text.
Bytes variableAt(Bytes text, bool insideRepeat) {
  for (const Bytes name : {kIteration, kNowInMillis, kNowInSeconds}) {
    if (!text.starts_with(name)) continue;
    const bool ends = text.size() == name.size() || !isLetterOrDigit(text[name.size()]);
    return ends && (insideRepeat || name != kIteration) ? name : Bytes();
  }
  return {};
}

// Consumes "-60", in the variable's own unit, or "+1h".
int64_t takeOffset(Bytes& text, Millis unit) {
  if (text.size() < 2 || (text[0] != '-' && text[0] != '+') || !isDigit(text[1])) return 0;
  const Bytes amount(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), isLetterOrDigit));
  constexpr size_t kMostDigits = 18;
  int64_t offset = 0;
  if (const auto duration = parseDuration(amount)) {
    offset = *duration / unit;
  } else if (const auto number = parseUnsigned(amount); number && amount.size() <= kMostDigits) {
    offset = static_cast<int64_t>(*number);
  } else {
    return 0;
  }
  if (text[0] == '-') offset = -offset;
  text.remove_prefix(1 + amount.size());
  return offset;
}

}  // namespace

void expandWord(const Word& word, const Variables& variables, std::string& out) {
  out.clear();
  Bytes bare = Bytes(word.text).substr(0, word.bareLength);
  for (size_t dollar = bare.find('$'); dollar != Bytes::npos; dollar = bare.find('$')) {
    appendBytes(out, bare.substr(0, dollar));
    bare.remove_prefix(dollar);
    const Bytes name = variableAt(bare, variables.iteration.has_value());
    bare.remove_prefix(std::max<size_t>(name.size(), 1));
    if (name.empty()) {
      out += '$';
    } else if (name == kIteration) {
      appendBytes(out, Decimal(*variables.iteration));
    } else {
      const Millis unit = name == kNowInSeconds ? 1000 : 1;
      out += Decimal(variables.now / unit + takeOffset(bare, unit)).view();
    }
  }
  appendBytes(out, {bare.begin(), Bytes(word.text).end()});
}

Bytes quotedVariable(const Word& word, bool insideRepeat) {
  const Bytes text = word.text;
  for (size_t dollar = text.find('$', word.bareLength); dollar != Bytes::npos;
       dollar = text.find('$', dollar + 1)) {
    if (const Bytes name = variableAt(text.substr(dollar), insideRepeat); !name.empty()) return name;
  }
  return {};
}

}  // namespace kvlab
