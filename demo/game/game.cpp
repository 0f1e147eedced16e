#include "game/game.hpp"

#define STATE(X) STATESCOPE_STATE(Game, X)

namespace demo {

Game::Game() { m_sm.Goto(STATE(S_TITLE)); }

void Game::Update(Scene& scene) {
  m_scene = &scene;
  m_sm.Update();
  scene.playing = m_sm.Is(STATE(S_PLAY));
}

void Game::S_TITLE(bool /*first*/) {
  if (m_scene->input.confirm) m_sm.Goto(STATE(S_PLAY), "start key");
}

void Game::S_PLAY(bool first) {
  if (first) {
    m_scene->player = level::kExit;
    m_scene->has_gem = false;
    m_scene->caught = false;
  }
  if (!m_scene->has_gem && Distance(m_scene->player, level::kGem) < 0.7F) {
    m_scene->has_gem = true;
    m_sm.Note("the gem is taken");
  }

  if (m_scene->caught) return m_sm.Goto(STATE(S_LOST), "caught by a guard");
  if (m_scene->has_gem && Distance(m_scene->player, level::kExit) < 0.8F) m_sm.Goto(STATE(S_WON), "out with the gem");
}

void Game::S_WON(bool first) {
  if (first) ++m_wins;

  if (m_scene->input.confirm) m_sm.Goto(STATE(S_TITLE), "start key");
}

void Game::S_LOST(bool first) {
  if (first) ++m_losses;

  if (m_scene->input.confirm) m_sm.Goto(STATE(S_TITLE), "start key");
}

Game::Screen Game::Shown() const {
  if (m_sm.Is(STATE(S_PLAY))) return Screen::Play;
  if (m_sm.Is(STATE(S_WON))) return Screen::Won;
  return m_sm.Is(STATE(S_LOST)) ? Screen::Lost : Screen::Title;
}

}  // namespace demo
