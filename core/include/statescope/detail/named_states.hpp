// How Statescope learns of states that have not run. None of this is on the hot path, or in the shipping build.
#pragma once

#include <statescope/detail/enum_names.hpp>
#include <statescope/detail/record.hpp>

namespace statescope::detail {

// The enumerators of an enum, or the signatures of a variant's alternatives.
struct StateFamily {
  const EnumNames* enumerators = nullptr;
  const Text* alternatives = nullptr;
  std::size_t alternative_count = 0;
};
// Declares the family's states for the type of that machine.
STATESCOPE_API void DeclareFamily(Stamp machine, const StateFamily& family) noexcept;
// As KindCalled, and as fast. The first call in each session also declares the family for that kind.
STATESCOPE_API std::uint32_t KindWithFamily(Text name, StateFamily (*family)()) noexcept;

// An entry in the global list of the member states that the program's code names. It stays in the list for as long as
// its module is loaded.
class STATESCOPE_API StateListing {
 public:
  // `owner` and `source` are signatures of TypeOf. Either the class has the state that `name` spells, or its manager
  // takes the states of the class `source`.
  StateListing(const char* owner, const std::uint64_t* name, const char* source) noexcept;
  StateListing(const StateListing&) = delete;
  StateListing& operator=(const StateListing&) = delete;
  ~StateListing();

 private:
  friend class ListedStates;

  const char* m_owner;
  const std::uint64_t* m_name;
  const char* m_source;
  StateListing* m_previous = nullptr;
  StateListing* m_following = nullptr;
};

// C++17 takes no text as a template argument, so a name goes in as numbers of eight letters each.
constexpr std::size_t kListedNameWords = 8;
template <std::size_t Size>
constexpr std::uint64_t WordOfName(const char (&name)[Size], std::size_t word) {
  std::uint64_t letters = 0;
  for (std::size_t i = 0; i < 8 && word * 8 + i < Size && Size <= kListedNameWords * 8; ++i)
    letters |= std::uint64_t{static_cast<unsigned char>(name[word * 8 + i])} << 8 * i;
  return letters;
}

// A listing has to be constructed and destroyed with its module, and a game should not be warned of that for each
// state.
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wglobal-constructors"
#pragma clang diagnostic ignored "-Wexit-time-destructors"
#endif

// Naming a static member is enough to have it constructed, even from code that never runs.
template <class Owner, std::uint64_t... Words>
struct STATESCOPE_PER_MODULE ListedState {
  static constexpr std::uint64_t kName[] = {Words...};
  static inline StateListing listing{TypeOf<Owner>::Signature(), kName, nullptr};
  STATESCOPE_INLINE static constexpr const char* Name(const char* name) {
    static_cast<void>(&listing);
    return name;
  }
};
template <class Owner, class Source>
struct STATESCOPE_PER_MODULE ListedSource {
  static inline StateListing listing{TypeOf<Owner>::Signature(), nullptr, TypeOf<Source>::Signature()};
  STATESCOPE_INLINE static constexpr const char* Name(const char* name) {
    static_cast<void>(&listing);
    return name;
  }
};

#if defined(__clang__)
#pragma clang diagnostic pop
#endif

}  // namespace statescope::detail

// Gives `text`, as a constant expression.
#define STATESCOPE_DETAIL_LISTED(text, ...)                                                              \
  ::statescope::detail::ListedState<                                                                     \
      __VA_ARGS__, ::statescope::detail::WordOfName(text, 0), ::statescope::detail::WordOfName(text, 1), \
      ::statescope::detail::WordOfName(text, 2), ::statescope::detail::WordOfName(text, 3),              \
      ::statescope::detail::WordOfName(text, 4), ::statescope::detail::WordOfName(text, 5),              \
      ::statescope::detail::WordOfName(text, 6), ::statescope::detail::WordOfName(text, 7)>::Name(text)
