#include "cli/export_html.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/strings.hpp"
#include "cli/empty_page.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "overlay/source_search.hpp"

namespace statescope::detail {
namespace {

using Json = nlohmann::json;

// The lines around each source link, from the files that the viewer would show on this machine.
Json GatherExcerpts(const History& history) {
  constexpr int kContextLines = 5;
  std::map<std::string_view, std::set<int>> links;
  const std::vector<SiteInfo>& sites = history.names.Sites();
  for (std::size_t site = 0; site < sites.size(); ++site) {
    const std::string& file = history.names.FileAt(static_cast<SiteId>(site));
    if (!file.empty()) links[file].insert(sites[site].line);
  }
  if (links.empty()) Warn("the capture has no source links, so the page carries no source");

  Json excerpts = Json::array();
  for (const auto& [file, lines] : links) {
    const os::LocalFile found = FindSource(history, file);
    std::string fault = found.fault;
    std::size_t carried = 0;
    for (const int line : lines) {
      if (!found.fault.empty()) break;
      const Excerpt excerpt = ReadExcerpt(found.path, line, kContextLines);
      if (!excerpt.fault.empty()) {
        fault = excerpt.fault;
        continue;
      }
      std::string text;
      for (const std::string& each : excerpt.lines) text.append(Printable(each)).append("\n");
      excerpts.push_back(
          {{"file", Printable(file)}, {"line", line}, {"firstLine", excerpt.first_line}, {"text", text}});
      ++carried;
    }
    if (carried != 0) Warn("the page carries the lines around " + Counted(carried, "link") + " from " + found.path);
    if (carried != lines.size())
      Warn("no source for " + Counted(lines.size() - carried, "link") + " to " + std::string(file) + ": " + fault);
  }
  return excerpts;
}

// Escapes every "<", since nothing else can end a script element or change how it is parsed. JSON has one only inside a
// string, where the escape is valid.
void WriteInsideScript(const Json& json, std::ostream& out) {
  for (const char letter : json.dump(-1, ' ', true)) {
    if (letter == '<') {
      out << "\\u003c";
    } else {
      out << letter;
    }
  }
}

std::string Base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view three = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < three.size() ? static_cast<unsigned char>(three[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= three.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

// The capture is written in pieces, since browsers limit the length of a string and stb limits the size of its input.
void WritePieces(std::string& bytes, std::ostream& out) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  constexpr int kQuality = 8;
  for (std::size_t start = 0; start < bytes.size(); start += kPieceBytes) {
    int size = 0;
    const std::unique_ptr<void, void (*)(void*)> packed(
        stbi_zlib_compress(reinterpret_cast<unsigned char*>(bytes.data() + start),
                           static_cast<int>(std::min(kPieceBytes, bytes.size() - start)), &size, kQuality),
        std::free);
    if (!packed) throw std::bad_alloc();
    out << R"(<script type="text/plain" class="piece">)"
        << Base64({static_cast<const char*>(packed.get()), static_cast<std::size_t>(size)}) << "</script>\n";
  }
}

}  // namespace

void ExportHtml(const std::string& capture_path, bool with_source, const std::string& output_path) {
  std::string bytes;
  const Capture capture = ReadInput(capture_path, &bytes);
  const EmptyPage page = ReadEmptyPage();
  const Json about{{"name", capture_path == "-" ? "capture" : Printable(BaseName(capture_path))},
                   {"bytes", bytes.size()},
                   {"excerpts", with_source ? GatherExcerpts(*capture.history) : Json::array()}};
  WriteOutput(output_path, [&](std::ostream& out) {
    out << page.before << R"(<script type="application/json" id="about">)";
    WriteInsideScript(about, out);
    out << "</script>\n";
    WritePieces(bytes, out);
    out << page.after;
  });
}

}  // namespace statescope::detail
