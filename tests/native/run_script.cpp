// Runs the script on standard input and prints the engine's report, to be compared with the WebAssembly
// build's.
#include <iostream>
#include <iterator>

#include "lab/lab.hpp"

int main() {
  constexpr kvlab::Millis kDefaultStart = 1'767'225'600'000;
  kvlab::Lab lab({.start = kDefaultStart});
  const std::string script(std::istreambuf_iterator<char>(std::cin), {});
  std::cout << lab.resume(lab.start(script, {.printing = {.escaping = kvlab::Escaping::Bytewise}}), {});
}
