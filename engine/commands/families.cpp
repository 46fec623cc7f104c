#include "commands/families.hpp"

#include "commands/bitmap/family.hpp"
#include "commands/cluster/family.hpp"
#include "commands/connection/family.hpp"
#include "commands/generic/family.hpp"
#include "commands/geo/family.hpp"
#include "commands/hash/family.hpp"
#include "commands/hyperloglog/family.hpp"
#include "commands/left_out.hpp"
#include "commands/list/family.hpp"
#include "commands/pubsub/family.hpp"
#include "commands/scripting/family.hpp"
#include "commands/server/family.hpp"
#include "commands/set/family.hpp"
#include "commands/sorted_set/family.hpp"
#include "commands/stream/family.hpp"
#include "commands/string/family.hpp"
#include "commands/transactions/family.hpp"

namespace kvlab::commands {

CommandTable makeCommandTable() {
  CommandTable table;
  string::addCommands(table);
  bitmap::addCommands(table);
  hash::addCommands(table);
  list::addCommands(table);
  set::addCommands(table);
  sorted_set::addCommands(table);
  hyperloglog::addCommands(table);
  geo::addCommands(table);
  stream::addCommands(table);
  generic::addCommands(table);
  transactions::addCommands(table);
  pubsub::addCommands(table);
  scripting::addCommands(table);
  connection::addCommands(table);
  server::addCommands(table);
  cluster::addCommands(table);
  table.addLeftOut(kLeftOut);
  return table;
}

}  // namespace kvlab::commands
