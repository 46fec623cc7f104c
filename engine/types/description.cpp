#include "types/description.hpp"

namespace kvlab {

void Description::add(Bytes name, Bytes value, std::optional<Millis> deadline) {
  items.push_back({std::string(name.substr(0, kShownBytes + 1)),
                   std::string(value.substr(0, kShownBytes + 1)), deadline});
}

bool Description::offer(Bytes name, Bytes value, std::optional<Millis> deadline) {
  if (offered_++ >= offset && !isFull()) add(name, value, deadline);
  return !isFull();
}

void Description::figures(const HashTable& table) {
  figure("buckets", table.bucketCount(0));
  if (table.isRehashing()) figure("rehashBuckets", table.bucketCount(1));
}

}  // namespace kvlab
