#pragma once

#include <optional>
#include <utility>

#include "base/conversion.hpp"
#include "base/settings.hpp"

namespace kvlab {

// A setting that bounds a compact encoding.
struct SizeLimit {
  Bytes name;
  int64_t Settings::* value;
  ConversionReason reason;

  bool allows(const Settings& settings, size_t size) const {
    return std::cmp_less_equal(size, settings.*value);
  }

  // The cause of a conversion, if `size` is over the limit. Its `from` and `to` are left empty.
  std::optional<Conversion> exceededBy(const Settings& settings, size_t size) const {
    if (allows(settings, size)) return std::nullopt;
    return Conversion{
        .reason = reason, .setting = name, .limit = settings.*value, .actual = static_cast<int64_t>(size)};
  }
};

}  // namespace kvlab
