#include "recording/listed_states.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "recording/cpp_names.hpp"

namespace statescope::detail {
namespace {

StateListing* g_first_listing = nullptr;
std::atomic<std::uint64_t> g_listings_added{0};
std::atomic<bool> g_listings_are_held{false};

// Listings are added and removed before main, after main, and under the loader's lock, where the session's lock cannot
// be used. The list therefore has a spin lock of its own, which needs no construction.
struct ListingLock {
  ListingLock() {
    while (g_listings_are_held.exchange(true, std::memory_order_acquire)) {
    }
  }
  ListingLock(const ListingLock&) = delete;
  ListingLock& operator=(const ListingLock&) = delete;
  ~ListingLock() { g_listings_are_held.store(false, std::memory_order_release); }
};

std::string ListedClass(const char* signature) { return std::string(Cut(Unqualified(TypeInSignature(signature)))); }

// Empty for a name that was too long to list, and for one such as S_WAIT<N>, which other lines may spell otherwise.
std::string ListedName(const std::uint64_t* words) {
  const char* const letters = reinterpret_cast<const char*>(words);
  return TagOfName(letters) != 0 ? std::string(Trimmed(Unqualified(letters))) : std::string();
}

// Whether the last enumerator only counts the others, as COUNT, kCount, NUM_STATES and MODE_COUNT after MODE_IDLE do.
// Any doubt keeps it, since a missing state is worse than an extra one: TenCount and Max may well be states.
bool LastOnlyCounts(const std::vector<std::string>& names) {
  constexpr std::string_view kCounts[] = {"count", "numstates", "statecount", "statescount", "maxstates"};
  std::string_view last = names.back();
  const std::string_view prefix = last.substr(0, last.rfind('_') + 1);
  const auto has_prefix = [&](const std::string& name) { return name.compare(0, prefix.size(), prefix) == 0; };
  if (std::all_of(names.begin(), names.end(), has_prefix)) last.remove_prefix(prefix.size());
  std::string letters(last.substr(last.find('k') == 0 ? 1 : 0));
  letters.erase(std::remove(letters.begin(), letters.end(), '_'), letters.end());
  return std::any_of(std::begin(kCounts), std::end(kCounts), [&](auto word) { return SameName(letters, word); });
}

}  // namespace

StateListing::StateListing(const char* owner, const std::uint64_t* name, const char* source) noexcept
    : m_owner(owner), m_name(name), m_source(source) {
  const ListingLock lock;
  m_following = std::exchange(g_first_listing, this);
  if (m_following != nullptr) m_following->m_previous = this;
  ++g_listings_added;
}

StateListing::~StateListing() {
  const ListingLock lock;
  if (m_previous != nullptr) {
    m_previous->m_following = m_following;
  } else {
    g_first_listing = m_following;
  }
  if (m_following != nullptr) m_following->m_previous = m_previous;
}

std::uint64_t ListedStates::Revision() { return g_listings_added.load(std::memory_order_relaxed); }

std::vector<Declaration> ListedStates::All() {
  std::vector<Declaration> all;
  const ListingLock lock;
  for (const StateListing* each = g_first_listing; each != nullptr; each = each->m_following) {
    if (each->m_source != nullptr) {
      all.push_back({Declaration::Kind::Source, ListedClass(each->m_owner), ListedClass(each->m_source)});
    } else if (std::string name = ListedName(each->m_name); !name.empty()) {
      all.push_back({Declaration::Kind::State, ListedClass(each->m_owner), std::move(name)});
    }
  }
  return all;
}

std::vector<std::string> NamesIn(const StateFamily& family) {
  std::vector<std::string> names;
  for (int value = kLowestEnumValue; family.enumerators != nullptr && value <= kHighestEnumValue; ++value) {
    if (const Text name = (*family.enumerators)[value]; name.size() != 0) names.emplace_back(View(name));
  }
  if (!names.empty() && LastOnlyCounts(names)) names.pop_back();
  for (std::size_t i = 0; i < family.alternative_count; ++i)
    names.push_back(ListedClass(family.alternatives[i].data()));
  return names;
}

}  // namespace statescope::detail
