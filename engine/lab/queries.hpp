#pragma once

#include "lab/environment.hpp"
#include "lab/report/inspection.hpp"

namespace kvlab {

// Questions about a lab that change nothing in it. Each is a row of the table in queries.cpp, and has its
// arguments and its answer described under the same name in web/core/queries.ts.
class Queries {
 public:
  struct Browsing {
    KeyBrowser keys;
    ValueBrowser value;
    // The resets and restarts that there had been when they were last used, and on which node.
    std::tuple<uint32_t, uint32_t, const Node*> server;
  };

  explicit Queries(Environment& environment) : environment_(environment) {}

  // `words` are a query's name, then the name and the value of each argument. The answer is JSON, or empty if
  // there is no such query.
  std::string answer(Argv words);

 private:
  Environment& environment_;
  Browsing browsing_;
};

}  // namespace kvlab
