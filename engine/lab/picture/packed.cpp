#include "lab/picture/figures.hpp"

namespace kvlab::picture {
namespace {

// More than the default settings let a listpack have, and whole elements for any stride.
constexpr size_t kMostEntriesWalked = 8190;

// Where the entries start, and then where the last of them ends. A longer listpack gives those at one end.
std::vector<size_t> entryBounds(const Listpack& listpack, bool fromTail) {
  const size_t end = listpack.bytes().size() - 1;
  std::vector<size_t> bounds;
  if (fromTail) bounds.push_back(end);
  Listpack::Offset offset = fromTail ? listpack.last() : listpack.first();
  for (; offset != Listpack::kNone && bounds.size() <= kMostEntriesWalked;
       offset = fromTail ? listpack.previous(offset) : listpack.next(offset)) {
    bounds.push_back(offset);
  }
  if (fromTail) std::ranges::reverse(bounds);
  if (!fromTail && bounds.size() == listpack.size()) bounds.push_back(end);
  return bounds;
}

void drawEntry(Canvas& canvas, const Listpack& listpack, size_t start, size_t end) {
  const Bytes bytes = listpack.bytes().substr(start, end - start);
  const Element element = listpack.get(static_cast<Listpack::Offset>(start));
  size_t backBytes = 1;
  while (static_cast<uint8_t>(bytes[bytes.size() - backBytes]) >= 0x80) ++backBytes;
  const size_t textBytes = element.isStoredAsInteger() ? 0 : element.text().size();
  canvas.count("offset", start);
  canvas.count("bytes", bytes.size());
  canvas.hex("head", bytes.substr(0, bytes.size() - backBytes - textBytes));
  canvas.label("text", element.text());
  canvas.flag("integer", element.isStoredAsInteger());
  canvas.hex("back", bytes.substr(bytes.size() - backBytes));
}

}  // namespace

void drawListpack(Canvas& canvas, const Listpack& listpack, Bytes of, size_t stride) {
  const Marks marks = canvas.marksOf(listpack.tag());
  const Bytes bytes = listpack.bytes();
  const uint64_t focus = marks.focus().value_or(0);
  const bool fromTail = focus > bytes.size() / 2;
  const std::vector<size_t> bounds = entryBounds(listpack, fromTail);
  const size_t walked = bounds.size() - 1;
  const size_t firstIndex = fromTail ? listpack.size() - walked : 0;

  Choice elements(walked / stride);
  const auto focusEntry = static_cast<size_t>(std::ranges::lower_bound(bounds, focus) - bounds.begin());
  elements.addAround(focusEntry / stride, canvas.room(stride == 1 ? 6 : 3, 60 / stride));
  elements.addEnds();

  const auto figure = canvas.object();
  canvas.text("kind", "listpack");
  canvas.text("of", of);
  canvas.count("stride", stride);
  canvas.count("count", listpack.size());
  canvas.count("bytes", bytes.size());
  canvas.hex("header", bytes.substr(0, Listpack::kFirst));
  canvas.removals(marks);
  std::string lights;
  {
    const auto entries = canvas.list("entries");
    for (size_t index = 0; index < walked; ++index) {
      const Light light = marks.within(bounds[index]);
      lights += digitOf(light);
      if (!elements.has(index / stride)) continue;
      const auto entry = canvas.object();
      canvas.count("index", firstIndex + index);
      drawEntry(canvas, listpack, bounds[index], bounds[index + 1]);
      canvas.lit(light);
    }
  }
  canvas.count("lightsFrom", firstIndex);
  canvas.text("lights", lights);
}

void drawIntset(Canvas& canvas, const Intset& intset) {
  const Marks marks = canvas.marksOf(intset.tag());
  const Marks search = marks.ofLastSearch();
  std::vector<const Mark*> probes;
  for (const Mark& mark : search.all) {
    if (mark.touch == Touch::Probed || mark.touch == Touch::Found) probes.push_back(&mark);
  }
  Choice shown(intset.size());
  for (const Mark* probe : probes) shown.add(probe->first);
  shown.addAround(search.focus().value_or(0), canvas.room(intset.size() <= 12 ? 12 : 3, 64));
  shown.addEnds();

  const size_t headerBytes = intset.bytes().size() - intset.size() * intset.width();
  const auto figure = canvas.object();
  canvas.text("kind", "intset");
  canvas.count("count", intset.size());
  canvas.count("width", intset.width());
  canvas.count("bytes", intset.bytes().size());
  canvas.hex("header", intset.bytes().substr(0, headerBytes));
  canvas.count("probes", probes.size());
  canvas.flag("widened", canvas.trace.has(intset.tag(), Touch::Moved));
  canvas.removals(marks);
  const auto entries = canvas.list("entries");
  for (const size_t index : shown.indexes()) {
    const auto entry = canvas.object();
    canvas.count("index", index);
    canvas.text("text", Decimal(intset.at(index)));
    canvas.hex("hex", intset.bytes().substr(headerBytes + index * intset.width(), intset.width()));
    canvas.lit(marks.within(index));
    for (size_t step = 0; step < probes.size(); ++step) {
      if (probes[step]->first == index && probes[step]->last > index) canvas.count("probe", step + 1);
    }
  }
}

}  // namespace kvlab::picture
