#pragma once

#include "runtime/delivery.hpp"

namespace kvlab {

// The clients that have sent MONITOR.
class Monitors {
 public:
  Monitors(const Context& context, Delivery& delivery) : context_(context), delivery_(delivery) {}

  bool empty() const { return clients_.empty(); }
  void add(Client& client);
  void remove(Client& client);

  // Tells each of them that `sender` has run this.
  void show(const Client& sender, const Command& command, Argv argv);

 private:
  const Context& context_;
  Delivery& delivery_;
  std::vector<Client*> clients_;
};

}  // namespace kvlab
