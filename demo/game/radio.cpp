#include "game/radio.hpp"

#define STATE(X) STATESCOPE_STATE(Radio, X)

namespace demo {

Radio::Radio(const statescope::Machine& carrier) {
  m_sm.SetParent(carrier);
  m_sm.Goto(STATE(S_QUIET));
}

void Radio::Update(Scene& scene, bool in_pursuit) {
  m_scene = &scene;
  m_in_pursuit = in_pursuit;
  m_sm.Update();
}

void Radio::S_QUIET(bool /*first*/) {
  if (m_in_pursuit) m_sm.Goto(STATE(S_CALLING), "the captain gives chase");
}

void Radio::S_CALLING(bool first) {
  if (first) m_scene->MakeNoise(m_scene->player, level::kWidth);

  if (m_sm.TimeInState() > 1.5) m_sm.Goto(STATE(S_QUIET), "all guards alerted");
}

}  // namespace demo
