#include <emscripten/bind.h>

#include "base/limits.hpp"
#include "lab/lab.hpp"

namespace kvlab {
namespace {

// JavaScript's numbers, which web/core has checked: whole, not negative, and perhaps infinite.
uint64_t toCount(double number) { return number >= 0x1p64 ? UINT64_MAX : static_cast<uint64_t>(number); }

// Lab, with bytes passed through two buffers in the module's memory: far quicker than Embind's own
// conversions. web/core/bindings.ts is its other half.
class BoundLab {
 public:
  BoundLab(double seed, double start, bool runningClock)
      : lab_({toCount(seed), static_cast<Millis>(start), runningClock}) {}

  uintptr_t reserveInput(size_t length) {
    if (input_.capacity() > limits::kMegabyte) std::string().swap(input_);
    input_.resize(length);
    return reinterpret_cast<uintptr_t>(input_.data());
  }
  uintptr_t outputAddress() const { return reinterpret_cast<uintptr_t>(output_.data()); }

  double now() const { return static_cast<double>(lab_.now()); }
  bool advance(double duration) { return lab_.advance(static_cast<Millis>(duration)); }
  double duration() const { return static_cast<double>(parseDuration(input_).value_or(-1)); }

  Lab::Handle start(const std::string& client, bool escape, size_t maxLines, bool interactive,
                    bool pictured) {
    const PrintOptions printing{escape ? Escaping::Bytewise : Escaping::Readable, maxLines};
    return lab_.start(std::move(input_), {client, printing, interactive, pictured});
  }
  int resume(Lab::Handle run, double statements, double commands) {
    return give(lab_.resume(run, {toCount(statements), toCount(commands)}));
  }
  int cancel(Lab::Handle run) { return give(lab_.cancel(run)); }

  int lint() { return give(lab_.lint(input_)); }
  int status() { return give(lab_.status()); }
  int commands() { return give(lab_.commands()); }
  int keys(int db, size_t offset, size_t limit) { return give(lab_.keys(db, input_, {offset, limit})); }
  int inspect(int db, size_t offset, size_t limit) { return give(lab_.inspect(db, input_, {offset, limit})); }
  int prefixes(int db) { return give(lab_.prefixes(db, input_)); }
  int growth(int db) { return give(lab_.growth(db, input_)); }
  int picture(int db, bool ofKey, bool large) {
    return give(lab_.picture(db, ofKey ? std::optional<Bytes>(input_) : std::nullopt, large));
  }

  Lab::Handle connect() { return lab_.connect(); }
  void disconnect(Lab::Handle connection) { lab_.disconnect(connection); }
  int exchange(Lab::Handle connection) {
    return lab_.exchange(connection, input_, output_) ? outputLength() : -1;
  }
  int call() { return lab_.call(input_, output_) ? outputLength() : -1; }

 private:
  int outputLength() const { return static_cast<int>(output_.size()); }

  int give(std::string output) {
    output_ = std::move(output);
    return outputLength();
  }

  Lab lab_;
  std::string input_;
  std::string output_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(kvlab) {
  emscripten::class_<BoundLab>("Lab")
      .constructor<double, double, bool>()
      .function("reserveInput", &BoundLab::reserveInput)
      .function("outputAddress", &BoundLab::outputAddress)
      .function("now", &BoundLab::now)
      .function("advance", &BoundLab::advance)
      .function("parseDuration", &BoundLab::duration)
      .function("start", &BoundLab::start)
      .function("resume", &BoundLab::resume)
      .function("cancel", &BoundLab::cancel)
      .function("lint", &BoundLab::lint)
      .function("status", &BoundLab::status)
      .function("commands", &BoundLab::commands)
      .function("keys", &BoundLab::keys)
      .function("inspect", &BoundLab::inspect)
      .function("prefixes", &BoundLab::prefixes)
      .function("growth", &BoundLab::growth)
      .function("picture", &BoundLab::picture)
      .function("connect", &BoundLab::connect)
      .function("disconnect", &BoundLab::disconnect)
      .function("exchange", &BoundLab::exchange)
      .function("call", &BoundLab::call);
}

}  // namespace kvlab
