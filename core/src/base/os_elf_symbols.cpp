// Reads a module's own symbol table: dladdr sees only exported functions, and most states are not.
#include "base/os.hpp"

#if STATESCOPE_OS_HAS_SYMBOLS
#include <cxxabi.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace statescope::detail::os {
namespace {

struct Module {
  std::uintptr_t address = 0;
  std::uintptr_t base = 0;
  std::string path;
  std::vector<std::pair<std::uint64_t, std::string>> notes;  // Each with its file offset. They hold the build id.
};

int MatchModule(dl_phdr_info* info, std::size_t /*size*/, void* data) {
  Module& module = *static_cast<Module*>(data);
  const ElfW(Phdr)* const end = info->dlpi_phdr + info->dlpi_phnum;
  const bool inside = std::any_of(info->dlpi_phdr, end, [&](const ElfW(Phdr) & segment) {
    return segment.p_type == PT_LOAD && module.address - info->dlpi_addr - segment.p_vaddr < segment.p_memsz;
  });
  if (!inside) return 0;
  module.base = info->dlpi_addr;
  module.path = info->dlpi_name[0] != '\0' ? info->dlpi_name : "/proc/self/exe";
  for (const ElfW(Phdr)* segment = info->dlpi_phdr; segment != end; ++segment) {
    if (segment->p_type != PT_NOTE) continue;
    const auto* const loaded = reinterpret_cast<const char*>(module.base + segment->p_vaddr);
    module.notes.emplace_back(segment->p_offset, std::string(loaded, segment->p_filesz));
  }
  return 1;
}

template <class Entry>
std::vector<Entry> ReadArray(File& file, std::uint64_t offset, std::size_t count) {
  const std::string bytes = file.Read(offset, count * sizeof(Entry));
  std::vector<Entry> entries(bytes.size() / sizeof(Entry));
  if (!entries.empty()) std::memcpy(entries.data(), bytes.data(), entries.size() * sizeof(Entry));
  return entries;
}

std::string Demangle(const char* symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

void SearchTable(File& file, const ElfW(Shdr) & table, std::uint64_t strings, std::uintptr_t value,
                 std::vector<std::string>& names) {
  constexpr std::size_t kBatch = 2048;
  constexpr std::size_t kLongestSymbol = 2048;
  const std::size_t count = std::min<std::uint64_t>(table.sh_size, file.Size()) / sizeof(ElfW(Sym));
  for (std::size_t first = 0; first < count; first += kBatch) {
    const std::uint64_t offset = table.sh_offset + first * sizeof(ElfW(Sym));
    for (const ElfW(Sym) & symbol : ReadArray<ElfW(Sym)>(file, offset, std::min(kBatch, count - first))) {
      if (symbol.st_value != value || ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
      const std::string text = file.Read(strings + symbol.st_name, kLongestSymbol);
      // Compilers and linkers add suffixes such as ".lto_priv.0" and "@VERSION".
      names.push_back(Demangle(text.substr(0, text.find_first_of(".@")).c_str()));
    }
  }
}

}  // namespace

std::vector<std::string> SymbolsAt(std::uintptr_t address) {
  Module module;
  module.address = address;
  if (dl_iterate_phdr(MatchModule, &module) == 0) return {};

  File file(module.path, File::Mode::Read);
  for (const auto& [offset, note] : module.notes) {
    if (file.Read(offset, note.size()) != note) return {};  // The file was rebuilt after it was loaded.
  }
  const auto header = ReadArray<ElfW(Ehdr)>(file, 0, 1);
  if (header.empty()) return {};
  const auto sections = ReadArray<ElfW(Shdr)>(file, header[0].e_shoff, header[0].e_shnum);

  std::vector<std::string> names;
  for (const ElfW(Shdr) & section : sections) {
    if ((section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) || section.sh_link >= sections.size())
      continue;
    SearchTable(file, section, sections[section.sh_link].sh_offset, address - module.base, names);
  }
  return names;
}

}  // namespace statescope::detail::os

#endif
