#include "views/held_rows.hpp"

#include <algorithm>

namespace statescope::detail {
namespace {

using RowIterator = std::vector<MachineRow>::const_iterator;

auto IdentityOf(const MachineRow& row) { return std::tuple(row.machine, row.kind, row.type, row.level); }

// Returns the next top-level row after `first`.
RowIterator EndOfBranch(RowIterator first, RowIterator end) {
  return std::find_if(first + 1, end, [](const MachineRow& row) { return row.depth == 0 && row.level == 0; });
}

}  // namespace

void HoldRows(const std::vector<MachineRow>& shown, std::size_t count, std::optional<std::size_t> clicked,
              std::vector<MachineRow>& rows) {
  struct Branch {
    RowIterator first;
    RowIterator end;
    bool was_clicked;
  };
  std::vector<Branch> branches;
  std::map<decltype(IdentityOf(MachineRow())), std::size_t> held;
  const auto place_of = [&](RowIterator row) { return static_cast<std::size_t>(row - shown.begin()); };
  for (auto first = shown.begin(); first != shown.end() && place_of(first) < count; first = branches.back().end) {
    const auto end = EndOfBranch(first, shown.end());
    held[IdentityOf(*first)] = branches.size();
    branches.push_back({first, end, clicked && *clicked >= place_of(first) && *clicked < place_of(end)});
  }

  const auto is_same = [](const MachineRow& a, const MachineRow& b) { return IdentityOf(a) == IdentityOf(b); };
  for (RowIterator first = rows.cbegin(), end = first; first != rows.cend(); first = end) {
    end = EndOfBranch(first, rows.cend());
    const auto found = held.find(IdentityOf(*first));
    if (found == held.end()) {
      branches.push_back({first, end, false});
    } else if (Branch& old = branches[found->second];
               old.was_clicked || std::equal(first, end, old.first, old.end, is_same)) {
      old = {first, end, false};
    }
  }

  std::vector<MachineRow> merged;
  merged.reserve(rows.size());
  for (const Branch& branch : branches) merged.insert(merged.end(), branch.first, branch.end);
  rows = std::move(merged);
}

}  // namespace statescope::detail
