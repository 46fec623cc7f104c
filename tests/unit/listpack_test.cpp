#include "encodings/listpack.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "samples.hpp"

namespace kvlab {
namespace {

void requireSame(const Listpack& listpack, const std::vector<std::string>& model) {
  std::vector<std::string> forwards;
  size_t bytes = Listpack::kEmptyBytes;
  for (auto at = listpack.first(); at != Listpack::kNone; at = listpack.next(at)) {
    forwards.emplace_back(listpack.get(at).text());
    bytes += Listpack::entryBytes(listpack.get(at));
  }
  std::vector<std::string> backwards;
  for (auto at = listpack.last(); at != Listpack::kNone; at = listpack.previous(at)) {
    backwards.emplace(backwards.begin(), listpack.get(at).text());
  }
  REQUIRE(forwards == model);
  REQUIRE(backwards == model);
  REQUIRE(listpack.size() == model.size());
  REQUIRE(listpack.bytes().size() == bytes);
}

TEST_CASE("a listpack behaves as a vector") {
  Random random(1);
  WorkMeter work;
  Listpack listpack(work);
  std::vector<std::string> model;
  for (int round = 0; round < 3000; ++round) {
    const std::string text = sampleElement(random);
    const auto index = random.below(static_cast<int64_t>(model.size()) + 1);
    const auto offset = listpack.seek(index);
    const auto place = model.begin() + index;
    const int action = offset == Listpack::kNone ? 0 : random.below(model.size() > 40 ? 7 : 6);
    if (action <= 2) {
      listpack.insert(offset, Bytes(text));
      model.insert(place, text);
    } else if (action == 3) {
      listpack.replace(offset, Bytes(text));
      *place = text;
    } else if (action == 4) {
      const Listpack tail = listpack.splitOff(offset);
      requireSame(tail, {place, model.end()});
      listpack.appendAll(tail);
    } else {
      const auto count = random.below(int64_t{5});
      listpack.erase(offset, count);
      model.erase(place, place + std::min(count, model.end() - place));
    }
    requireSame(listpack, model);
    const auto expected = std::ranges::find(model, text) - model.begin();
    REQUIRE(listpack.find(text) == listpack.seek(expected));
  }
}

TEST_CASE("a listpack counts the entries that a search passes") {
  WorkMeter work;
  Listpack listpack(work);
  for (int64_t number = 0; number < 100; ++number) listpack.append(Element(number));
  work = {};
  REQUIRE(listpack.find("41", 2) == Listpack::kNone);
  REQUIRE(work.compared == 100);
  work = {};
  REQUIRE(listpack.get(listpack.seek(-2)).integer() == 98);
  REQUIRE(work.visited == 2);
}

}  // namespace
}  // namespace kvlab
