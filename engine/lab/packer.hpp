#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "base/text.hpp"

namespace kvlab {

// Values as bytes, for an Unpacker of this very build: it is no stored format.
class Packer {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string take() { return std::move(bytes_); }

 private:
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void put(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
  }

  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }

  void put(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put(text);
  }

  std::string bytes_;
};

// Reads what a Packer wrote, in the same order.
class Unpacker {
 public:
  explicit Unpacker(Bytes bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  template <typename T>
  T next() {
    T value{};
    get(value);
    return value;
  }

 private:
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void get(T& value) {
    const auto bytes = take(sizeof(T));
    std::memcpy(&value, bytes.data(), bytes.size());
  }

  void get(std::string& text) { text = take(next<size_t>()); }

  void get(std::vector<std::string>& texts) {
    texts.resize(next<size_t>());
    for (std::string& text : texts) get(text);
  }

  Bytes take(size_t length) {
    const Bytes taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }

  Bytes rest_;
};

}  // namespace kvlab
