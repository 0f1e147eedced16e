#include "analysis/transitions.hpp"
#include "cli/exports.hpp"
#include "history/labels.hpp"
#include "reports/csv_field.hpp"

namespace statescope::detail {

void ExportCsv(const History& history, std::ostream& out) {
  out << "frame,machine,machine_id,from,to,reason,file,line,sampled,label\n";
  ForEachTransition(history, [&](const Transition& row) {
    out << row.frame << ',' << CsvField(row.machine) << ',' << row.machine_id << ',' << CsvField(row.from) << ','
        << CsvField(row.to) << ',' << CsvField(row.reason) << ',' << CsvField(row.file) << ',' << row.line << ','
        << (row.sampled ? 1 : 0) << ',' << CsvField(LabelOf(history, *history.machines.ById(row.machine_id))) << '\n';
  });
}

}  // namespace statescope::detail
