// A game with enums and a switch. Only the two declarations at the bottom of Door have changed.
#include <cstdio>
#include <statescope/enum_states.hpp>
#include <statescope/frame.hpp>
#include <statescope/history.hpp>

enum STATE { S_NONE, S_CLOSED, S_OPENING, S_OPEN };

class Door {
 public:
  void Update(bool someone_is_near) {
    if (m_nextState != m_curState) {
      m_curState = m_nextState;
      m_timer = 0;
    }
    switch (m_curState) {
      case S_NONE:
        m_nextState = S_CLOSED;
        break;
      case S_CLOSED:
        if (someone_is_near) m_nextState = S_OPENING;
        break;
      case S_OPENING:
        if (++m_timer == 20) m_nextState = S_OPEN;
        break;
      case S_OPEN:
        if (!someone_is_near) m_nextState.Set(S_CLOSED, "nobody near");  // A reason is optional.
        break;
    }
  }

 private:
  int m_timer = 0;
  statescope::Current<STATE> m_curState{"Door", S_NONE};  // Was: STATE m_curState = S_NONE;
  statescope::Next<STATE> m_nextState{m_curState};        // Was: STATE m_nextState = S_NONE;
};

int main() {
  Door door;
  for (int frame = 0; frame < 120; ++frame) {
    if (statescope::BeginFrame()) door.Update(frame > 30 && frame < 90);
  }
  std::fputs(statescope::Story().c_str(), stdout);
}
