#pragma once

#include <vector>

#include "base/text.hpp"

namespace kvlab {

// Empty pieces are kept, but an empty text has none.
inline std::vector<Bytes> splitAt(Bytes separator, Bytes text) {
  std::vector<Bytes> pieces;
  for (size_t start = 0; !text.empty() && start <= text.size();) {
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
    start += pieces.back().size() + separator.size();
  }
  return pieces;
}

}  // namespace kvlab
