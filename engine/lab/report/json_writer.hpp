#pragma once

#include <optional>
#include <string>

#include "base/numbers.hpp"

namespace kvlab {

// Writes JSON in order. A byte that is not part of valid UTF-8 becomes the lone surrogate U+DC00 + byte,
// which loses nothing.
class JsonWriter {
 public:
  // Closes its bracket at the end of its scope.
  class [[nodiscard]] Nested {
   public:
    Nested(JsonWriter& json, Bytes brackets);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { json_.text_ += closing_; }

   private:
    JsonWriter& json_;
    char closing_;
  };

  Nested object() { return {*this, "{}"}; }
  Nested array() { return {*this, "[]"}; }
  JsonWriter& key(Bytes name);

  void value(Bytes text);
  void value(const char* text) { value(Bytes(text)); }
  void value(bool flag) { literal(flag ? "true" : "false"); }
  void value(double number) { literal(formatDouble(number)); }
  template <std::integral Integer>
  void value(Integer number) {
    literal(Decimal(number));
  }
  template <typename T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : null();
  }
  void null() { literal("null"); }
  // JSON that is already written: a value, or several with commas between.
  void literal(Bytes json);

  template <typename T>
  void field(Bytes name, const T& content) {
    key(name).value(content);
  }
  // Null for an empty text.
  void fieldOrNull(Bytes name, Bytes text) { text.empty() ? key(name).null() : key(name).value(text); }

  size_t size() const { return text_.size(); }
  std::string take() { return std::move(text_); }

 private:
  void separate();

  std::string text_;
};

}  // namespace kvlab
