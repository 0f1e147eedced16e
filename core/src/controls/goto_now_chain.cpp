// Cuts off a chain of nested GotoNow calls before it overflows the stack. A counter would not do: a state may leave by
// longjmp, or be suspended on a fiber, and then no destructor runs. So each call notes its position on the stack, and
// counts as nested only in the calls that still lie above it.
#include <algorithm>
#include <statescope/detail/manager.hpp>

#include "base/stack_place.hpp"

namespace statescope::detail {
namespace {

struct Call {
  std::uint64_t place;
  const void* manager;
};

struct Chain {
  Call calls[kMaxGotoNowDepth];  // The outermost first.
  int depth;
  bool is_cut;
  std::uint64_t frame;
};
thread_local Chain t_chain;

// Whether a full chain is real recursion. If its calls are far apart in memory, and mostly of other managers, they lie
// on the stacks of different fibers and are not nested at all.
bool RunsAway(const Chain& chain, const void* manager) {
  constexpr std::uint64_t kSmallestStack = 16384;
  const Call* const end = chain.calls + chain.depth;
  return std::count_if(chain.calls, end, [&](const Call& call) { return call.manager == manager; }) >=
             kMaxGotoNowDepth / 4 ||
         chain.calls[0].place - end[-1].place < kSmallestStack * (kMaxGotoNowDepth - 1);
}

void Unwind(Chain& chain, std::uint64_t place) {
  while (chain.depth > 0 && chain.calls[chain.depth - 1].place <= place) --chain.depth;
  if (chain.depth == 0) chain.is_cut = false;
}

}  // namespace

GotoNowChain::GotoNowChain(const void* manager) noexcept : m_place(STATESCOPE_STACK_PLACE()) {
  Chain& chain = t_chain;
  if (std::exchange(chain.frame, Frame()) != Frame()) chain.depth = 0;
  Unwind(chain, m_place);
  if (chain.depth == kMaxGotoNowDepth) {
    chain.is_cut = chain.is_cut || RunsAway(chain, manager);
    if (!chain.is_cut) chain.depth = 0;
  }
  m_cut = chain.is_cut;
  if (!m_cut) chain.calls[chain.depth++] = {m_place, manager};
}

GotoNowChain::~GotoNowChain() { Unwind(t_chain, m_place); }

}  // namespace statescope::detail
