#pragma once

#include "captures/sections.hpp"

namespace test {

// For fuzzers: checksums would otherwise turn away nearly every mutation at the door.
inline void MendChecksums(std::string& bytes, std::size_t at) {
  using namespace statescope::detail;
  while (at < bytes.size()) {
    const Section section = Section::At(std::string_view(bytes).substr(at));
    if (section.state == Section::State::CutOff) return;
    bytes.replace(at, kSectionHeaderBytes, SectionHeader(section.tag, section.body));
    at += section.Bytes();
  }
}

}  // namespace test
