#include "program/utf8_main.hpp"

#ifdef _WIN32
#include <iostream>
#include <vector>

#include "base/os_windows.hpp"
// windows.h must come before the header below.
#include <shellapi.h>
#endif

namespace statescope::detail {

#ifdef _WIN32
namespace {

// Writes to a console in Unicode. The C runtime would convert by its own locale, or split a letter between two writes.
class ConsoleWriter : public std::streambuf {
 public:
  explicit ConsoleWriter(HANDLE console) : m_console(console) {}

 private:
  // Every write of ours is whole text, so no letter's bytes are split between two calls of this.
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    m_unwritten.append(text, static_cast<std::size_t>(size));
    sync();
    return size;
  }

  int_type overflow(int_type byte) override {
    if (byte == traits_type::eof()) return 0;
    m_unwritten += traits_type::to_char_type(byte);
    if (byte < 0x80) sync();  // Any other byte may be part of a longer letter.
    return byte;
  }

  int sync() override {
    std::wstring wide(m_unwritten.size(), L'\0');
    const auto size = static_cast<int>(wide.size());
    const int count = MultiByteToWideChar(CP_UTF8, 0, m_unwritten.data(), size, wide.data(), size);
    m_unwritten.clear();
    DWORD written = 0;
    if (count > 0) WriteConsoleW(m_console, wide.data(), static_cast<DWORD>(count), &written, nullptr);
    return 0;
  }

  HANDLE m_console;
  std::string m_unwritten;
};

// The writer is never deleted, since the stream is used until the program ends.
void WriteUnicodeIfConsole(std::ostream& stream, DWORD which) {
  DWORD mode = 0;
  if (GetConsoleMode(GetStdHandle(which), &mode)) stream.rdbuf(new ConsoleWriter(GetStdHandle(which)));
}

}  // namespace
#endif

int RunInUtf8(int (*run)(int, char**), int argc, char** argv) {
#ifdef _WIN32
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  if (wide == nullptr) return run(argc, argv);
  std::vector<std::string> words(static_cast<std::size_t>(count));
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = (words[i] = os::Utf8(wide[i])).data();
  LocalFree(wide);

  // The code page is restored on return, since the terminal outlives this program.
  const struct Restorer {
    ~Restorer() { SetConsoleOutputCP(code_page); }
    UINT code_page;
  } restorer{GetConsoleOutputCP()};
  SetConsoleOutputCP(CP_UTF8);
  WriteUnicodeIfConsole(std::cout, STD_OUTPUT_HANDLE);
  WriteUnicodeIfConsole(std::cerr, STD_ERROR_HANDLE);
  return run(count, pointers.data());
#else
  return run(argc, argv);
#endif
}

}  // namespace statescope::detail
