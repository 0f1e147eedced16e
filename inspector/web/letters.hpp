// Supplies the letters that the page's own font lacks, such as Japanese ones. A font with all of them would be many
// times the page's size, so the browser draws each one as it is needed.
//
// ImGui does not say when it lacks a letter. Each missing letter therefore gets a stand-in glyph whose texture
// coordinate is the negative of its code, and a frame's vertices then show which letters are wanted.
#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <vector>

namespace statescope::web {

class Letters {
 public:
  // Builds ImGui's atlas, with the letters supplied so far.
  void BuildFont();
  // Whether there are letters that the atlas does not have yet.
  bool HasNews() const { return m_supplied.size() != m_built; }

  // Notes the letters whose stand-ins are in this draw list, and hides those stand-ins.
  void FindWanted(ImDrawList& list);
  // Returns a letter that the browser should draw next, or 0.
  ImWchar Wanted() const { return m_wanted.empty() ? 0 : *m_wanted.begin(); }
  int Height() const { return m_height; }
  // `alphas` has Height() rows.
  void Supply(ImWchar code, int width, const unsigned char* alphas);

 private:
  std::set<ImWchar> m_wanted;
  std::map<ImWchar, std::vector<unsigned char>> m_supplied;
  std::size_t m_built = 0;
  int m_height = 0;
};

}  // namespace statescope::web
