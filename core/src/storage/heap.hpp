// History's own allocator, which takes its memory from the OS in slabs. The game's allocator would keep what History
// frees, once for each thread that indexes records, and the budget would then not be the process's real memory.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <new>
#include <set>
#include <utility>

namespace statescope::detail {

class Heap {
 public:
  // The bytes that an object of that size really takes.
  static constexpr std::size_t Cost(std::size_t size) { return (size + kStep - 1) / kStep * kStep; }

  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  void* Take(std::size_t size);
  void GiveBack(void* memory, std::size_t size);
  // Moves an object to a lower slab if one has room, so that its old slab can empty. Returns its new address.
  template <class T>
  T* Lower(T* object, std::size_t size) {
    return static_cast<T*>(LowerBytes(object, size));
  }
  // The bytes that lie in slabs and are not in use.
  std::size_t SpareBytes() const { return m_spare_bytes; }

  template <class T, class... Arguments>
  T* New(Arguments&&... arguments) {
    return new (Take(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }
  template <class T>
  void Delete(T* object) {
    object->~T();
    GiveBack(object, sizeof(T));
  }

 private:
  static constexpr std::size_t kStep = 16;
  static constexpr std::size_t kLargestShared = 2048;  // A larger object has a slab to itself.

  // A run of pages that holds objects of one size.
  struct Slab {
    std::size_t bytes = 0;
    void* first_free = nullptr;  // Each free object holds the address of the next.
    std::size_t touched = 0;     // How many bytes from the slab's start have ever been handed out.
    std::size_t objects = 0;
  };
  using Slabs = std::map<char*, Slab>;
  struct ByAddress {
    bool operator()(Slabs::iterator a, Slabs::iterator b) const { return std::less<>()(a->first, b->first); }
  };

  void* LowerBytes(void* memory, std::size_t size);
  void Free(Slabs::iterator slab);

  Slabs m_slabs;
  std::size_t m_spare_bytes = 0;
  // For each size, the slabs that have room. The lowest address is filled first, so that the others can empty.
  std::array<std::set<Slabs::iterator, ByAddress>, kLargestShared / kStep + 1> m_with_room;
};

}  // namespace statescope::detail
