#include "lab/remote/remote_reply.hpp"

#include <algorithm>
#include <array>

#include "protocol/reply_printer.hpp"

namespace kvlab {
namespace {

bool isRemoteReport(Bytes commandName) {
  // A real server has more of them than the lab.
  constexpr std::array<Bytes, 8> kMoreReports{
      "LOLWUT",        "CLUSTER INFO",  "CLUSTER NODES",     "LATENCY DOCTOR",
      "LATENCY GRAPH", "DEBUG HTSTATS", "DEBUG HTSTATS-KEY", "DEBUG CLIENT-EVICTION"};
  return repliesWithReport(commandName) || std::ranges::contains(kMoreReports, commandName);
}

}  // namespace

std::string printRemoteReply(Bytes resp, Bytes name, Bytes firstArgument, Escaping escaping) {
  const bool asReport =
      isRemoteReport(uppercase(name)) || isRemoteReport(uppercase(concat({name, " ", firstArgument})));
  return printReplies(resp, {.escaping = escaping, .asReport = asReport}).text;
}

}  // namespace kvlab
