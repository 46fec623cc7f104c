#include "protocol/words.hpp"

namespace kvlab {
namespace {

// Consumes one byte's spelling inside quotes.
char takeQuotedByte(Bytes& line, char quote) {
  const auto consume = [&](size_t count, int byte) {
    line.remove_prefix(count);
    return static_cast<char>(byte);
  };
  if (line[0] != '\\' || line.size() < 2) return consume(1, line[0]);
  if (quote == '\'') return line[1] == '\'' ? consume(2, '\'') : consume(1, '\\');
  if (line.size() >= 4 && line[1] == 'x' && hexValue(line[2]) >= 0 && hexValue(line[3]) >= 0) {
    return consume(4, hexValue(line[2]) * 16 + hexValue(line[3]));
  }
  constexpr Bytes kLetters = "nrtba";
  constexpr Bytes kMeanings = "\n\r\t\b\a";
  const size_t known = kLetters.find(line[1]);
  return consume(2, known == Bytes::npos ? line[1] : kMeanings[known]);
}

}  // namespace

void skipSeparators(Bytes& line, SeparatorRule separator) {
  while (!line.empty() && separator(line) > 0) line.remove_prefix(separator(line));
}

std::expected<Word, WordFault> takeWord(Bytes& line, SeparatorRule separator) {
  const auto atWordEnd = [&] { return line.empty() || separator(line) > 0; };
  Word word;
  for (; !atWordEnd() && line[0] != '"' && line[0] != '\''; line.remove_prefix(1)) word.text += line[0];
  word.bareLength = word.text.size();
  if (atWordEnd()) return word;

  word.quoted = true;
  const char quote = line[0];
  Bytes rest = line.substr(1);
  while (!rest.empty() && rest[0] != quote) word.text += takeQuotedByte(rest, quote);
  if (rest.empty()) return std::unexpected(WordFault::UnclosedQuote);
  line = rest.substr(1);
  if (!atWordEnd()) return std::unexpected(WordFault::TextAfterQuote);
  return word;
}

std::optional<std::vector<std::string>> splitWords(Bytes line) {
  std::vector<std::string> words;
  for (skipSeparators(line, asciiSeparator); !line.empty(); skipSeparators(line, asciiSeparator)) {
    auto word = takeWord(line, asciiSeparator);
    if (!word) return std::nullopt;
    words.push_back(std::move(word->text));
  }
  return words;
}

}  // namespace kvlab
