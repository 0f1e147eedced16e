#pragma once

#include <imgui.h>

#include <statescope/capture.hpp>

#include "overlay/subject.hpp"

namespace statescope::detail {

// The outcome of "Save capture", which the toolbar shows for a few seconds.
class SaveNotice {
 public:
  void Set(Result result) {
    m_result = std::move(result);
    m_set_at = ImGui::GetTime();
  }

  void ShowIn(Subject& subject) const {
    constexpr double kSeconds = 8;
    if (m_result.message().empty() || ImGui::GetTime() - m_set_at >= kSeconds) return;
    subject.status = m_result.message();
    subject.status_is_warning = !m_result;
    subject.status_is_news = true;
  }

 private:
  Result m_result{true, {}};
  double m_set_at = 0;
};

}  // namespace statescope::detail
