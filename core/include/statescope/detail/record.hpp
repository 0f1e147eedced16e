// The recording hot path, and the slow paths that it falls back on. docs/capture-format.md describes the records.
#pragma once

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "Statescope's C++ headers need C++17: compile with -std=c++17, or with /std:c++17"
#endif

#include <atomic>
#include <cstdint>
#include <cstring>
#include <statescope/detail/state_tag.hpp>
#include <statescope/site.hpp>
#include <statescope/text.hpp>

namespace statescope::detail {

// A stamp is a machine's key, two flags, and on top a counter that orders its records across threads.
using Stamp = std::uint64_t;
// If neither flag is set, the object holds its machine. Only such an object writes records.
constexpr Stamp kMovedFrom = Stamp{1} << 38;
constexpr Stamp kCopy = Stamp{1} << 39;          // A copy that has not acted yet. Its counter only tells copies apart.
constexpr Stamp kUnplaced = kMovedFrom | kCopy;  // It holds its machine, and has yet to say which state it is in.
constexpr Stamp kStampStep = Stamp{1} << 40;

constexpr Stamp FlagsOf(Stamp stamp) { return stamp & kUnplaced; }

// What the game's object signs its records with. History's id for a machine is the key that it began with.
enum class MachineKey : std::uint64_t { Null = 0 };
constexpr MachineKey KeyOf(Stamp stamp) { return MachineKey{stamp % kMovedFrom}; }
constexpr Stamp FirstStamp(MachineKey key) { return static_cast<Stamp>(key); }

// These numbers are part of the capture format.
enum class RecordKind : std::uint8_t {
  Request = 1,
  Enter = 2,
  Cancel = 3,
  Propose = 4,
  Set = 5,
  Sample = 6,
  Force = 7,
  End = 8,
  Note = 9,
  Watch = 10,
  Parent = 11,
  ChainCut = 12,
  Deferred = 13,
  Ran = 14,
  Rejoin = 15,
  Name = 16,
  Condition = 17,
  LinkedNote = 18,
  Stand = 19,
  Position = 20,
  // The kinds from here on are written under the lock. They never enter the ring, or advance a machine's counter.
  Frame = 32,
  DefineType = 33,
  DefineState = 34,
  DefineSite = 35,
  RenameState = 36,
  Create = 37,
  Action = 39,
  Rule = 40,
  Loaded = 41,
  Place = 42,
  Scan = 43,
  Afterword = 45,
  Trait = 46,
  GoBack = 48,
  DefineCondition = 50,
  Unreached = 51,
  Spawn = 52,
  Hold = 53,
  Absorb = 54,
  Remade = 55,
  Declare = 60,
  Chart = 61,
  Picture = 62,
  Describe = 63,
  YUp = 64,
};
// The argument of an Enter counts the Updates that ran the old state with `first` false. A GotoNow adds this to it.
constexpr std::uint32_t kByGotoNow = 1U << 23;
enum class ValueKind : std::uint8_t {
  Real = 0,
  Signed = 1,
  Unsigned = 2,
  Boolean = 3,
  Enum = 4,
  Text = 5,
  Float = 6,
  Link = 7
};
enum class Comparison : std::uint8_t { Absent = 0, Less, AtMost, Greater, AtLeast, Equal, Unequal };
enum class Form : std::uint8_t { Members = 0, Callables = 1, Observed = 2, Keyed = 3 };

struct RingSlot {
  Stamp stamp;
  std::uint64_t payload;
};
constexpr std::uint64_t Payload(RecordKind kind, std::uint32_t argument = 0) {
  return static_cast<std::uint64_t>(kind) | std::uint64_t{argument} << 8;
}

// A piece of the ring that one thread writes.
struct Chunk {
  static constexpr std::uint32_t kCapacity = 1022;
  std::atomic<std::uint32_t> used{0};
  std::atomic<std::uint32_t> limit{0};  // Lowered to 0 to send the writer to another chunk.
  std::uint64_t drained = 0;
  std::uint64_t order = 0;  // Says in which order the chunks were claimed.
  std::uint64_t released = 0;
  RingSlot records[kCapacity] = {};

  // The ring may lie in a file that another program overwrites. The mask keeps a writer inside the chunk even then.
  STATESCOPE_INLINE std::uint32_t Limit() const { return limit.load(std::memory_order_relaxed) & kCapacity; }
};

#ifdef _WIN32
STATESCOPE_API Chunk* ThreadChunk() noexcept;  // A DLL cannot export a thread-local variable.
#else
STATESCOPE_API extern __thread Chunk* t_chunk;
STATESCOPE_INLINE Chunk* ThreadChunk() noexcept { return t_chunk; }
#endif

STATESCOPE_API void WriteWithText(Stamp stamp, std::uint64_t payload, Text text) noexcept;
STATESCOPE_API void WriteValue(Stamp stamp, Text name, ValueKind kind, std::uint64_t bits, Text text) noexcept;
STATESCOPE_API void WriteParent(Stamp stamp, Stamp parent) noexcept;
STATESCOPE_API void WritePosition(Stamp stamp, float x, float y, float height) noexcept;

// The cache of sites. Each entry is a fingerprint XOR its site's id. XOR with the same fingerprint gives the id back,
// and with any other it gives a number past kLastSite, so one load both finds and checks an entry.
constexpr std::uint64_t kLastSite = 0xFFFF;
constexpr std::size_t kSiteCacheSize = 16384;
STATESCOPE_API extern std::atomic<std::uint64_t> g_site_cache[kSiteCacheSize];
constexpr std::size_t SiteCacheSlot(std::uint64_t fingerprint) { return (fingerprint >> 4) % kSiteCacheSize; }

STATESCOPE_INLINE std::uint64_t AddressOf(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }
STATESCOPE_INLINE std::uint64_t Fingerprint(std::uint64_t type, std::uint64_t state, Site site) {
  return type * 0x9E3779B97F4A7C15U + state * 0xD6E8FEB86659FD93U + AddressOf(site.file) * 0xC2B2AE3D27D4EB4FU +
         static_cast<std::uint64_t>(site.line) * 0xA0761D6478BD642FU;
}
STATESCOPE_API std::uint64_t HashText(Text text) noexcept;
// Equal for names that differ only in a trailing number: machines with no owner class are grouped by it.
STATESCOPE_API std::uint64_t HashKind(Text name) noexcept;

// How much of a pointer is not padding.
template <class Pointer>
constexpr std::size_t kValueBytes = sizeof(Pointer);
#ifdef _MSC_VER
// In Microsoft's ABI, up to three ints may follow the code's address: as many as in a pointer to the class's data.
template <class Member, class Class>
inline constexpr std::size_t kValueBytes<Member Class::*> =
    sizeof(void*) + (sizeof(Member Class::*) > sizeof(void*) ? sizeof(int Class::*) : 0);
#endif

// The bytes of a member pointer or function pointer.
struct StateBytes {
  std::uint64_t words[3] = {};

  bool operator==(const StateBytes& other) const { return std::memcmp(words, other.words, sizeof words) == 0; }

  template <class Pointer>
  STATESCOPE_INLINE static StateBytes Of(Pointer pointer) {
    static_assert(sizeof pointer <= sizeof(StateBytes));
    StateBytes bytes;
    std::memcpy(bytes.words, &pointer, kValueBytes<Pointer>);
    return bytes;
  }
};

// All that the caller knows of a state. If the name is empty, the program's symbols or the number supply one.
struct StateQuery {
  Text name;
  StateBytes pointer;
  const void* owner = nullptr;
  std::int64_t number = 0;
  bool suits_whole_type = true;  // Any machine of the type may be forced into it.
  bool is_none = false;
  std::size_t covered_bytes = 0;  // For a pushed state, how many bytes of its path name the state below it.
  bool is_asked_for = true;       // False if the object is only reporting a state that it already holds.
  StateTag tag = 0;
};

struct StateLabel {
  const char* name = nullptr;
  bool suits_whole_type = false;
};
// 0 if the site is not cached. Takes no lock.
STATESCOPE_API std::uint32_t FindSite(std::uint64_t fingerprint) noexcept;
STATESCOPE_API std::uint32_t DefineSite(Stamp stamp, std::uint64_t fingerprint, const StateQuery& state,
                                        Site site) noexcept;

struct TypeQuery {
  Form form;
  const char* signature;
  const void* tag;
  const char* arguments = nullptr;  // A signature that spells what its states take after `first`.
};
template <class T>
struct STATESCOPE_PER_MODULE TypeOf {
  static inline char tag = 0;  // Not const, so that no linker folds two types' tags.
  static const char* Signature() { return STATESCOPE_SIGNATURE; }
  static TypeQuery Query(Form form) { return {form, Signature(), &tag}; }
};

// What an object knows of its own type, for when History no longer has the machine that it was copied from.
struct Lineage {
  TypeQuery type;
  std::uint64_t kind = 0;  // HashKind of the machine's name, if its type comes from its name.
};

// Where an object stands: the sites of its state and of its request, and a manager's updates since its entry.
struct Stance {
  std::uint32_t current = 0;
  std::uint32_t next = 0;
  std::uint32_t updates = 0;
};

// The site of a state that an object is in, which no line asked for.
constexpr Site kNoLine{"", 0};

STATESCOPE_API Stamp CreateMachine(const TypeQuery& type, Text name) noexcept;
STATESCOPE_API Stamp CopyMachine(Stamp source) noexcept;
// These two are for move assignment and copy assignment. Each lets go of the old machine, and returns the new stamp.
STATESCOPE_API Stamp ReplaceMachine(Stamp old, Stamp taken) noexcept;
STATESCOPE_API Stamp CopyOverMachine(Stamp old, Stamp source) noexcept;
STATESCOPE_API void EndMachine(Stamp stamp) noexcept;

// What the controls want of one Update.
struct ControlDecision {
  bool run = true;
  double seconds_held = 0;
  std::uint32_t forced_site = 0;
  StateBytes forced_state;
  StateTag forced_tag = 0;
};
STATESCOPE_API ControlDecision AskControls(Stamp stamp, const StateQuery& next) noexcept;
// For machines that the game runs itself. `kind` is the same for all machines of one type.
STATESCOPE_API bool PollFreeze(Stamp stamp, std::uint64_t kind) noexcept;
struct ForcedState {
  std::uint32_t site = 0;  // 0 if no state is being forced.
  std::int64_t number = 0;
  Text name;  // Valid until this thread polls again.
};
STATESCOPE_API ForcedState PollForce(Stamp stamp, std::uint64_t kind) noexcept;
// Whether the game is paused or this machine is frozen, so that a GotoNow must wait.
STATESCOPE_API bool MustWait(Stamp stamp) noexcept;

}  // namespace statescope::detail
