// Defines the columns of a study's CSV of runs.
#pragma once

#include "rookery/types.hpp"
#include "src/study/csv_table.hpp"
#include "src/study/study.hpp"

namespace rookery {

class Columns {
  public:
    explicit Columns(const Study& study);

    const Cells& header() const { return header_; }

    /// Returns the columns for the stages' times. There are none unless the study times the stages.
    const Cells& stages() const { return stages_; }

    /// Only a study of bbob functions has the columns about targets.
    bool has_targets() const { return has_targets_; }

    /// The columns that identify a variation are `case` and the study's keys. These return their names, and
    /// one variation's cells in them.
    static Cells labels(const Study& study);
    static Cells labels(const Variation& variation);

    /// If there is no result, the run has failed and `message` says why. Otherwise `message` holds the run's
    /// warnings.
    Cells row(const std::string& name, std::size_t run, const std::optional<Result>& result,
              const std::string& message) const;

    const std::string& cell(const Cells& row, std::string_view column) const;

  private:
    const Study& study_;
    bool has_targets_;
    Cells stages_;
    Cells header_;
};

}  // namespace rookery
