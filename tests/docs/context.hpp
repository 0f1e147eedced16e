// The game that the docs' C++ samples speak of.
#include <imgui.h>

#include <cstdio>
#include <map>
#include <mutex>
#include <statescope/gtest.hpp>
#include <statescope/inspector.hpp>
#include <statescope/statescope.hpp>
#include <utility>

#define STATE(X) STATESCOPE_STATE(Guard, X)

struct Input {
  bool jump;
};

struct World {
  void Update();
  void Update(double dt);
  void Update(Input input);
  void Draw();
  void UpdateAndDraw(double dt);
  void LoadSave();
};

struct Guard {
  void S_PATROL(bool first);
  void S_CHASE(bool first);
  void S_FALL(bool first);
  void S_FLEE(bool first);

  statescope::StateManager<Guard> m_sm{this};
  int m_health = 0;
  float m_x = 0;
  float m_y = 0;
};

extern World world;
extern Guard other;
extern Input pending;
extern bool running;
extern bool game_paused;
extern double dt;
extern double owed;
constexpr double kStep = 1.0 / 60;

extern int id;
extern struct DoorData {
  int state;
  float angle;
} door;
bool OnFloor();
bool CanSeePlayer();
bool JumpPressed();
bool WasClicked();
void DrawImGui();
void WaitForNextStep();
void ShowLastPicture();
const void* ReadScreen();
