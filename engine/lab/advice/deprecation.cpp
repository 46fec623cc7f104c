#include "lab/advice/deprecation.hpp"

#include "commands/shared/split.hpp"
#include "runtime/args.hpp"

namespace kvlab {
namespace {

struct Successor {
  Bytes deprecated;
  // A digit stands for the argument in that place. Those after the highest one follow as they are.
  Bytes pattern;
};

constexpr Bytes kSearchFromPlace = "GEOSEARCH 1 FROMLONLAT 2 3 BYRADIUS 4 5";
constexpr Bytes kSearchFromMember = "GEOSEARCH 1 FROMMEMBER 2 BYRADIUS 3 4";

constexpr Successor kSuccessors[] = {
    {"SETNX", "SET 1 2 NX"},
    {"SETEX", "SET 1 3 EX 2"},
    {"PSETEX", "SET 1 3 PX 2"},
    {"GETSET", "SET 1 2 GET"},
    {"SUBSTR", "GETRANGE"},
    {"HMSET", "HSET"},
    {"RPOPLPUSH", "LMOVE 1 2 RIGHT LEFT"},
    {"BRPOPLPUSH", "BLMOVE 1 2 RIGHT LEFT"},
    {"ZREVRANGE", "ZRANGE 1 2 3 REV"},
    {"ZRANGEBYSCORE", "ZRANGE 1 2 3 BYSCORE"},
    {"ZREVRANGEBYSCORE", "ZRANGE 1 2 3 BYSCORE REV"},
    {"ZRANGEBYLEX", "ZRANGE 1 2 3 BYLEX"},
    {"ZREVRANGEBYLEX", "ZRANGE 1 2 3 BYLEX REV"},
    {"GEORADIUS", kSearchFromPlace},
    {"GEORADIUS_RO", kSearchFromPlace},
    {"GEORADIUSBYMEMBER", kSearchFromMember},
    {"GEORADIUSBYMEMBER_RO", kSearchFromMember},
};

// Storing is an option of the old commands, and a command of its own now.
void addGeoOptions(Words& search, std::span<const std::string> options) {
  const std::string* destination = nullptr;
  bool storesDistance = false;
  for (size_t index = 0; index < options.size(); ++index) {
    if (isKeyword(options[index], "STORE") || isKeyword(options[index], "STOREDIST")) {
      storesDistance = isKeyword(options[index], "STOREDIST");
      destination = &options[++index];
    } else {
      search.push_back(options[index]);
    }
  }
  if (!destination) return;
  search[0] = "GEOSEARCHSTORE";
  search.insert(search.begin() + 1, *destination);
  if (storesDistance) search.emplace_back("STOREDIST");
}

}  // namespace

Words modernWords(const Words& words) {
  const auto* successor = std::ranges::find(kSuccessors, Bytes(words[0]), &Successor::deprecated);
  if (successor == std::end(kSuccessors)) return {};
  Words modern;
  size_t used = 0;
  for (const Bytes part : splitAt(" ", successor->pattern)) {
    const size_t place = isDigit(part[0]) ? static_cast<size_t>(part[0] - '0') : 0;
    modern.emplace_back(place > 0 ? Bytes(words[place]) : part);
    used = std::max(used, place);
  }
  const auto rest = std::span(words).subspan(used + 1);
  if (modern[0] == "GEOSEARCH") {
    addGeoOptions(modern, rest);
  } else {
    modern.insert(modern.end(), rest.begin(), rest.end());
  }
  return modern;
}

}  // namespace kvlab
