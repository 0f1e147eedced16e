#include "overlay/picture_panel.hpp"

#include "overlay/widgets.hpp"
#include "views/run_summary.hpp"
#include "views/time_text.hpp"

namespace statescope::detail {
namespace {

std::string AgeOfPicture(const History& history, const Picture& picture, std::uint64_t frame) {
  const std::string taken = "Picture of frame " + std::to_string(picture.frame);
  return picture.frame == frame ? taken
                                : taken + ", " + FramesAndTime(history, picture.frame, frame - picture.frame) + " old";
}

void PlacePicture(PictureMesh& mesh, ImVec2 room, bool is_centred) {
  const ImVec2 size = mesh.SizeWithin(room);
  ImVec2 corner = ImGui::GetCursorScreenPos();
  if (is_centred) corner.x += std::floor((room.x - size.x) / 2);
  ImGui::Dummy(size);
  mesh.Paint(ImGui::GetWindowDrawList(), {corner.x, corner.y, corner.x + size.x, corner.y + size.y});
}

}  // namespace

ImVec2 PicturePanel::SizeWithin(const History& history, const Selection& selection, ImVec2 room) {
  if (history.pictures.All().empty()) return room;
  const auto picture = history.pictures.At(selection.Frame(history));
  return m_mesh.Load(picture != nullptr ? picture : history.pictures.All().front()) ? m_mesh.SizeWithin(room) : room;
}

void PicturePanel::Draw(const History& history, const Selection& selection) {
  const std::uint64_t frame = selection.Frame(history);
  const auto picture = history.pictures.At(frame);
  LineLabel(picture != nullptr ? AgeOfPicture(history, *picture, frame) : "No picture yet", colour::Dim());
  if (history.pictures.damaged != 0) Paragraph("Pictures: " + DescribePictures(history) + ".", colour::Warning());
  if (picture == nullptr) {
    const auto& all = history.pictures.All();
    if (!all.empty()) Paragraph("The first is of frame " + std::to_string(all.front()->frame) + ".", colour::Dim());
    if (!HasPictures(history))
      Paragraph("The game records its screen with WantsPicture and RecordPicture.", colour::Dim());
  } else if (!m_mesh.Load(picture)) {
    Paragraph("This picture is damaged, and cannot be shown.", colour::Warning());
  } else if (const Pane pane{"##picture"}) {
    PlacePicture(m_mesh, ImGui::GetContentRegionAvail(), true);
  }
}

void AddPictureToTooltip(const Subject& subject, std::uint64_t frame) {
  const auto picture = subject.history.pictures.At(frame);
  if (picture == nullptr || !subject.preview->Load(picture) || !compat::BeginTooltip()) return;
  Label(AgeOfPicture(subject.history, *picture, frame), colour::Dim());
  // The picture gets its own pane, and so its own draw list, since more may yet be added to this tooltip.
  if (const Pane pane{"##preview", subject.preview->SizeWithin({Em(20), Em(12)})})
    PlacePicture(*subject.preview, ImGui::GetContentRegionAvail(), false);
  ImGui::EndTooltip();
}

}  // namespace statescope::detail
