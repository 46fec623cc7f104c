#pragma once

#include "runtime/client.hpp"

namespace kvlab {

// The clients that have sent MONITOR.
class Monitors {
 public:
  explicit Monitors(const Context& context) : context_(context) {}

  bool empty() const { return clients_.empty(); }
  void add(Client& client);
  void remove(Client& client);

  // Tells each of them that `sender` has run this.
  void show(const Client& sender, const Command& command, Argv argv);

 private:
  const Context& context_;
  std::vector<Client*> clients_;
};

}  // namespace kvlab
