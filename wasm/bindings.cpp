#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
#include <emscripten/heap.h>
#include <emscripten/val.h>
#include <unistd.h>

#include "base/limits.hpp"
#include "lab/lab.hpp"

namespace kvlab {
namespace {

// JavaScript's numbers, which web/core has checked: whole, not negative, and perhaps infinite.
uint64_t toCount(double number) { return number >= 0x1p64 ? UINT64_MAX : static_cast<uint64_t>(number); }

// A negative number stands for none.
std::optional<Millis> toMoment(double number) {
  return number < 0 ? std::nullopt : std::optional(static_cast<Millis>(number));
}

// Calls an object of JavaScript, whose type is in web/core/engine-types.ts.
class BoundProcess final : public Process {
 public:
  explicit BoundProcess(emscripten::val object)
      : object_(std::move(object)), hasDumpFile_(object_["hasDumpFile"].as<bool>()) {
    if (const emscripten::val format = object_["dumpFormat"]; format.isString())
      dumpFormat_ = findProfile(format.as<std::string>());
  }

  bool hasDumpFile() const override { return hasDumpFile_; }
  const Profile* dumpFormat() const override { return dumpFormat_; }
  std::string dumpPath() const override { return object_["dumpPath"].as<std::string>(); }
  int id() const override { return object_["id"].as<int>(); }
  bool writeDumpFile(Bytes file) override {
    const auto* bytes = reinterpret_cast<const uint8_t*>(file.data());
    return object_.call<bool>("writeDumpFile",
                              emscripten::val(emscripten::typed_memory_view(file.size(), bytes)));
  }
  std::optional<Millis> realTime() override {
    const auto time = object_.call<emscripten::val>("realTime");
    return time.isUndefined() ? std::nullopt : toMoment(time.as<double>());
  }
  bool isInterrupted() override { return object_.call<bool>("isInterrupted"); }
  void shutDown() override { object_.call<void>("shutDown"); }

 private:
  emscripten::val object_;
  bool hasDumpFile_;
  const Profile* dumpFormat_ = nullptr;
};

class BoundLab;

// web/core/call-slot.ts fills it.
struct CallSlot {
  uintptr_t replyAddress = 0;
  std::array<uint32_t, 255> lengths{};
  std::array<char, 4096> text{};
  BoundLab* lab;
};

// Lab, with bytes passed through two buffers in the module's memory: far quicker than Embind's own
// conversions. web/core/bindings.ts is its other half.
class BoundLab {
 public:
  BoundLab(double seed, double start, bool runningClock, int databases)
      : lab_({toCount(seed), static_cast<Millis>(start), runningClock, databases}) {}

  uintptr_t reserveInput(size_t length) {
    if (input_.capacity() > limits::kMegabyte) std::string().swap(input_);
    input_.resize(length);
    return reinterpret_cast<uintptr_t>(input_.data());
  }
  uintptr_t outputAddress() const { return reinterpret_cast<uintptr_t>(output_.data()); }

  double now() const { return static_cast<double>(lab_.now()); }
  bool advance(double duration, bool pauses) { return lab_.advance(static_cast<Millis>(duration), pauses); }
  void letTimePass(int db, double duration) { lab_.letTimePass(db, input_, static_cast<Millis>(duration)); }
  void setMainAside() { lab_.setMainAside(); }
  void bringMainBack() { lab_.bringMainBack(); }
  double duration() const { return static_cast<double>(parseDuration(input_).value_or(-1)); }

  // `options` are the RunOptions of web/core/engine-types.ts, all of them given.
  Lab::Handle start(const emscripten::val& options) {
    const auto isSet = [&](const char* name) { return options[name].as<bool>(); };
    const PrintOptions printing{isSet("escape") ? Escaping::Bytewise : Escaping::Readable,
                                options["maxLines"].as<size_t>()};
    return lab_.start(
        std::move(input_),
        {options["client"].as<std::string>(), printing, static_cast<Grammar>(options["grammar"].as<int>()),
         isSet("interactive"), isSet("pictured"), isSet("judged"), isSet("terse")});
  }
  int resume(Lab::Handle run, double statements, double commands, bool pauses) {
    return give(lab_.resume(run, {toCount(statements), toCount(commands)}, pauses));
  }
  int cancel(Lab::Handle run) { return give(lab_.cancel(run)); }

  int query() { return give(lab_.query(inputWords())); }
  int setUp() { return give(lab_.setUp(inputWords())); }
  int direct() { return give(lab_.direct(inputWords())); }
  int drive() { return give(lab_.drive(inputWords())); }
  int takeDriven() { return give(lab_.takeDriven()); }
  size_t nodeCount() const { return lab_.nodeCount(); }

  void attach(emscripten::val process) { lab_.attach(process_.emplace(std::move(process))); }
  void startAt(double moment) { lab_.startAt(static_cast<Millis>(moment)); }

  bool answerAs() { return lab_.answerAs(input_); }
  // The input is the names, as a request. The output is the one that is refused; -1 if none is.
  int deny() {
    auto refused = lab_.deny(inputWords());
    return refused ? give(*std::move(refused)) : -1;
  }
  // The input names the format, or is empty.
  int saveRdb(double realTime) { return give(lab_.saveRdb(toMoment(realTime), findProfile(input_))); }
  void adoptLoadedData() { lab_.adoptLoadedData(); }
  int loadRdb() { return give(lab_.loadRdb(std::exchange(input_, {}))); }

  Connections::Handle connect(int style, size_t place, const std::string& address,
                              const std::string& localAddress) {
    return lab_.connections().open(static_cast<Connections::Style>(style), place, address, localAddress);
  }
  void setPort(size_t place, uint16_t port) { lab_.connections().setPort(place, port); }
  void disconnect(Connections::Handle connection) { lab_.connections().close(connection); }
  bool isOpen(Connections::Handle connection) { return lab_.connections().isOpen(connection); }
  int exchange(Connections::Handle connection) {
    return lab_.connections().exchange(connection, input_, output_) ? outputLength() : -1;
  }
  void markBehind(Connections::Handle connection) { lab_.connections().markBehind(connection); }
  Connections::Handle takeReady() { return lab_.connections().takeReady(); }
  double nextAlarm() { return static_cast<double>(lab_.connections().nextAlarm().value_or(-1)); }
  void reportSteps(bool wanted) { lab_.connections().reportSteps(wanted); }
  int takeSteps() { return give(lab_.connections().takeSteps()); }
  int packConnections() { return give(lab_.connections().pack()); }
  void unpackConnections() { lab_.connections().unpack(input_); }

  int call() { return called(lab_.call(input_, output_)); }
  int awaitReply(bool pauses) { return called(lab_.awaitReply(pauses, output_)); }
  uintptr_t slotAddress() const { return reinterpret_cast<uintptr_t>(&slot_); }
  int callFromSlot(size_t count) {
    const char* text = slot_.text.data();
    words_.resize(count);
    for (size_t index = 0; index < count; text += slot_.lengths[index++])
      words_[index] = {text, slot_.lengths[index]};
    return called(lab_.call(words_, output_));
  }

 private:
  // The input is a request in RESP.
  Argv inputWords() {
    reader_ = {};
    reader_.append(input_);
    return reader_.next(INT64_MAX);
  }

  // The reply's length; -1 if the call is blocked, and -2 if it would wait for ever.
  int called(Lab::CallState state) {
    slot_.replyAddress = outputAddress();
    return state == Lab::CallState::Answered ? outputLength() : -static_cast<int>(state);
  }

  int outputLength() const { return static_cast<int>(output_.size()); }

  int give(std::string output) {
    output_ = std::move(output);
    return outputLength();
  }

  std::optional<BoundProcess> process_;
  Lab lab_;
  std::string input_;
  RequestReader reader_;
  std::string output_;
  CallSlot slot_{.lab = this};
  std::vector<Bytes> words_;
};

// All of the module's state lies below this address.
uintptr_t heapEnd() { return reinterpret_cast<uintptr_t>(sbrk(0)); }

bool growMemory(size_t bytes) {
  return bytes <= emscripten_get_heap_size() || emscripten_resize_heap(bytes) != 0;
}

}  // namespace

// A plain export: Embind's way to a method takes about as long as a short command.
extern "C" EMSCRIPTEN_KEEPALIVE int callFromSlot(void* slot, size_t words) {
  return static_cast<CallSlot*>(slot)->lab->callFromSlot(words);
}

EMSCRIPTEN_BINDINGS(kvlab) {
  emscripten::function("heapEnd", &heapEnd);
  emscripten::function("growMemory", &growMemory);
  emscripten::class_<BoundLab>("Lab")
      .constructor<double, double, bool, int>()
      .function("reserveInput", &BoundLab::reserveInput)
      .function("outputAddress", &BoundLab::outputAddress)
      .function("now", &BoundLab::now)
      .function("advance", &BoundLab::advance)
      .function("letTimePass", &BoundLab::letTimePass)
      .function("setMainAside", &BoundLab::setMainAside)
      .function("bringMainBack", &BoundLab::bringMainBack)
      .function("awaitReply", &BoundLab::awaitReply)
      .function("parseDuration", &BoundLab::duration)
      .function("start", &BoundLab::start)
      .function("resume", &BoundLab::resume)
      .function("cancel", &BoundLab::cancel)
      .function("query", &BoundLab::query)
      .function("setUp", &BoundLab::setUp)
      .function("direct", &BoundLab::direct)
      .function("drive", &BoundLab::drive)
      .function("takeDriven", &BoundLab::takeDriven)
      .function("nodeCount", &BoundLab::nodeCount)
      .function("setPort", &BoundLab::setPort)
      .function("attach", &BoundLab::attach)
      .function("startAt", &BoundLab::startAt)
      .function("answerAs", &BoundLab::answerAs)
      .function("deny", &BoundLab::deny)
      .function("adoptLoadedData", &BoundLab::adoptLoadedData)
      .function("markBehind", &BoundLab::markBehind)
      .function("saveRdb", &BoundLab::saveRdb)
      .function("loadRdb", &BoundLab::loadRdb)
      .function("connect", &BoundLab::connect)
      .function("disconnect", &BoundLab::disconnect)
      .function("isOpen", &BoundLab::isOpen)
      .function("exchange", &BoundLab::exchange)
      .function("takeReady", &BoundLab::takeReady)
      .function("nextAlarm", &BoundLab::nextAlarm)
      .function("reportSteps", &BoundLab::reportSteps)
      .function("takeSteps", &BoundLab::takeSteps)
      .function("packConnections", &BoundLab::packConnections)
      .function("unpackConnections", &BoundLab::unpackConnections)
      .function("call", &BoundLab::call)
      .function("slotAddress", &BoundLab::slotAddress);
}

}  // namespace kvlab
