#include <statescope/detail/manager.hpp>

namespace statescope::detail {
namespace {

thread_local int t_depth = 0;
thread_local bool t_cut = false;

}  // namespace

GotoNowChain::GotoNowChain() noexcept : m_cut(t_cut = t_cut || t_depth == kMaxGotoNowDepth) { ++t_depth; }

GotoNowChain::~GotoNowChain() {
  if (--t_depth == 0) t_cut = false;
}

}  // namespace statescope::detail
