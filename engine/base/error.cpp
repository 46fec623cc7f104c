#include "base/error.hpp"

namespace kvlab {

void fail(Bytes message) { throw CommandError(std::string(message)); }
void fail(std::initializer_list<Bytes> parts) { throw CommandError(concat(parts)); }

}  // namespace kvlab
