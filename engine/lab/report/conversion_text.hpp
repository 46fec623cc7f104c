#pragma once

#include <string>

#include "base/conversion.hpp"

namespace kvlab {

Bytes reasonId(ConversionReason reason);

// The cause, in English: "a value of 65 bytes is over hash-max-listpack-value 64".
std::string explain(const Conversion& conversion);

}  // namespace kvlab
