#include "storage/heap.hpp"

#include <cstring>

#include "base/os.hpp"

namespace statescope::detail {
namespace {

constexpr std::size_t kSlabBytes = 32 << 10;

// AddressSanitizer finds misuse only of its own allocator's memory.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool kIsSanitized = true;
#elif defined(__has_feature)
constexpr bool kIsSanitized = __has_feature(address_sanitizer);
#else
constexpr bool kIsSanitized = false;
#endif

}  // namespace

Heap::~Heap() {
  for (const auto& [start, slab] : m_slabs) os::GiveBackPages(start, slab.bytes);
}

void* Heap::Take(std::size_t size) {
  size = Cost(size);
  const bool is_large = size > kLargestShared;
  auto& with_room = m_with_room[is_large ? 0 : size / kStep];
  if (with_room.empty()) {
    const std::size_t bytes = is_large ? size : kSlabBytes;
    void* const pages = kIsSanitized ? nullptr : os::TakePages(bytes);
    // Without pages, fall back on operator new, so that running out of memory fails as it does elsewhere in the game.
    if (pages == nullptr) return ::operator new(size);
    with_room.insert(m_slabs.emplace(static_cast<char*>(pages), Slab{bytes}).first);
    m_spare_bytes += bytes;
  }
  m_spare_bytes -= size;
  auto& [start, slab] = **with_room.begin();
  void* object = slab.first_free;
  if (object != nullptr) {
    std::memcpy(&slab.first_free, object, sizeof(void*));
  } else {
    object = start + std::exchange(slab.touched, slab.touched + size);
  }
  ++slab.objects;
  if (slab.first_free == nullptr && slab.touched + size > slab.bytes) with_room.erase(with_room.begin());
  return object;
}

void Heap::GiveBack(void* memory, std::size_t size) {
  size = Cost(size);
  auto entry = m_slabs.upper_bound(static_cast<char*>(memory));
  const bool is_in_a_slab =
      entry != m_slabs.begin() && std::less<void*>()(memory, std::prev(entry)->first + std::prev(entry)->second.bytes);
  if (!is_in_a_slab) return ::operator delete(memory);
  Slab& slab = (--entry)->second;
  m_spare_bytes += size;
  if (size > kLargestShared) return Free(entry);
  auto& with_room = m_with_room[size / kStep];
  if (slab.first_free == nullptr) with_room.insert(entry);
  std::memcpy(memory, &slab.first_free, sizeof(void*));
  slab.first_free = memory;
  // The last slab with room is kept even when empty, or making and freeing one object would cost two system calls.
  if (--slab.objects != 0 || with_room.size() == 1) return;
  with_room.erase(entry);
  Free(entry);
}

void Heap::Free(Slabs::iterator slab) {
  os::GiveBackPages(slab->first, slab->second.bytes);
  m_spare_bytes -= slab->second.bytes;
  m_slabs.erase(slab);
}

void* Heap::LowerBytes(void* memory, std::size_t size) {
  if (size > kLargestShared) return memory;
  const auto& with_room = m_with_room[Cost(size) / kStep];
  if (with_room.empty() || std::less<void*>()(memory, (*with_room.begin())->first + kSlabBytes)) return memory;
  void* const lower = std::memcpy(Take(size), memory, size);
  GiveBack(memory, size);
  return lower;
}

}  // namespace statescope::detail
