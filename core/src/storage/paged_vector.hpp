// A vector for History's tables. Once large it lies in the OS's pages, for the reason that heap.hpp gives.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include "base/os.hpp"

namespace statescope::detail {

template <class T>
struct PageAllocator {
  using value_type = T;

  PageAllocator() = default;
  template <class Other>
  PageAllocator(const PageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    constexpr std::size_t kSmallestPaged = 16 << 10;
    const std::size_t bytes = sizeof(Header) + count * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    void* const pages = bytes >= kSmallestPaged ? os::TakePages(bytes) : nullptr;
    // Without pages, fall back on operator new, so that running out of memory fails as it does elsewhere in the game.
    auto* const header = new (pages != nullptr ? pages : ::operator new(bytes)) Header{pages != nullptr ? bytes : 0};
    return reinterpret_cast<T*>(header + 1);
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    Header* const header = reinterpret_cast<Header*>(memory) - 1;
    if (header->paged_bytes != 0) {
      os::GiveBackPages(header, header->paged_bytes);
    } else {
      ::operator delete(header);
    }
  }

  bool operator==(const PageAllocator& /*other*/) const { return true; }
  bool operator!=(const PageAllocator& /*other*/) const { return false; }

 private:
  struct alignas(8) Header {
    std::size_t paged_bytes;
  };
};

template <class T>
using PagedVector = std::vector<T, PageAllocator<T>>;

}  // namespace statescope::detail
