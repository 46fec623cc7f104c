#include <catch2/catch_test_macros.hpp>

#include "base/random.hpp"
#include "encodings/hyperloglog_sparse.hpp"

namespace kvlab::hyperloglog {
namespace {

bool holds(Bytes sketch, const Registers& expected) {
  WorkMeter work;
  Registers registers{};
  return hasValidHeader(sketch) && mergeInto(registers, sketch, work) && registers == expected;
}

TEST_CASE("both forms of a HyperLogLog hold the highest rank that each register has seen") {
  // A narrow spread makes runs that split and join, at either end of the registers.
  for (const size_t spread : {size_t{10}, size_t{200}, kRegisterCount}) {
    WorkMeter work;
    Random random(spread);
    Registers model{};
    std::string sparse(kEmpty);
    std::string dense = packDense(sparse, model, work);
    for (int round = 1; round <= 1500; ++round) {
      const size_t offset = random.below(spread);
      const size_t index = random.below(2) == 0 ? offset : kRegisterCount - 1 - offset;
      const auto rank = static_cast<uint8_t>(1 + random.below(random.below(50) == 0 ? kMaxSparseRank : 3));
      const bool raises = rank > model[index];
      model[index] = std::max(model[index], rank);
      const size_t before = sparse.size();
      REQUIRE(raiseSparse(sparse, {index, rank}, kDenseBytes, work).kind ==
              (raises ? SparseResult::Raised : SparseResult::Unchanged));
      REQUIRE(sparse.size() <= before + kMaxSparseGrowth);
      REQUIRE(raiseDense(dense, {index, rank}, work) == raises);
      if (round % 100 != 0) continue;
      REQUIRE(holds(sparse, model));
      REQUIRE(holds(dense, model));
    }
    REQUIRE(packDense(sparse, model, work) == dense);
  }
}

TEST_CASE("a sparse HyperLogLog that would grow too long is left as it was") {
  WorkMeter work;
  std::string sketch(kEmpty);
  const SparseResult result = raiseSparse(sketch, {1000, 1}, kEmpty.size() + 2, work);
  REQUIRE(result.kind == SparseResult::TooLong);
  REQUIRE(result.bytes == kEmpty.size() + 3);
  REQUIRE(sketch == kEmpty);
}

TEST_CASE("random bytes are refused as sparse registers, and writing to them stays in bounds") {
  WorkMeter work;
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    std::string sketch(kEmpty.substr(0, kHeaderBytes));
    for (int left = random.below(12); left > 0; --left) sketch += static_cast<char>(random.below(256));
    raiseSparse(sketch, {random.below(kRegisterCount), 2}, kDenseBytes, work);
    Registers registers{};
    REQUIRE(!mergeInto(registers, sketch, work));
  }
}

TEST_CASE("a HyperLogLog's estimate is within four standard errors") {
  Registers registers{};
  REQUIRE(estimate(registers) == 0);
  for (int seen = 1, checkpoint = 1; seen <= 131'072; ++seen) {
    const auto [index, rank] = observe(std::to_string(seen));
    registers[index] = std::max(registers[index], rank);
    if (seen < checkpoint) continue;
    checkpoint *= 2;
    REQUIRE(std::abs(static_cast<double>(estimate(registers)) / seen - 1) < 4 * 0.0081);
  }
}

}  // namespace
}  // namespace kvlab::hyperloglog
