#include "src/study/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "src/readers/text.hpp"
#include "src/study/quantile.hpp"

namespace rookery {
namespace {

/// Holds the runs of one variation.
class Sample {
  public:
    Sample(const Study& study, const Columns& columns, const std::vector<Cells>& rows, std::size_t variation)
        : columns_(columns),
          rows_(std::span(rows).subspan(variation * study.seeds.size(), study.seeds.size())) {}

    /// Counts the runs that have `wanted` in `column`.
    double count(const char* column, const char* wanted) const {
        return static_cast<double>(
            std::ranges::count_if(rows_, [&](const Cells& row) { return has(row, column, wanted); }));
    }

    double ended() const {
        return count("status", "done") + count("status", "infeasible") + count("status", "failed");
    }
    bool has_target() const { return count("reached_target", "true") + count("reached_target", "false") > 0; }

    /// Returns a column's finite numbers. If `where` is given, only runs that have `wanted` in that column
    /// count. If `per` is given, each number is divided by the one in that column.
    std::vector<double> numbers(const std::string& column, const char* where = nullptr,
                                const char* wanted = nullptr, const char* per = nullptr) const {
        std::vector<double> found;
        for (const Cells& row : rows_) {
            if (row.empty() || (where != nullptr && !has(row, where, wanted))) continue;
            const double number = number_in(row, column) / (per == nullptr ? 1 : number_in(row, per));
            if (std::isfinite(number)) found.push_back(number);
        }
        return found;
    }

    double to_target(const char* column) const { return median(numbers(column, "reached_target", "true")); }

    /// Returns the seconds of all runs divided by the number that reached the target. That is the expected
    /// time to reach it if every run that misses is tried again.
    double expected_seconds() const {
        const std::vector<double> seconds = numbers("solve_seconds");
        return std::accumulate(seconds.begin(), seconds.end(), 0.0) / count("reached_target", "true");
    }

    double seconds_per(const char* unit) const {
        return median(numbers("solve_seconds", nullptr, nullptr, unit));
    }

    /// Runs that end on a time limit all take the same time, so in that case their rates are compared.
    double speed_up_over(const Sample& baseline) const {
        if (has_target() && baseline.has_target()) return baseline.expected_seconds() / expected_seconds();
        const bool by_clock = count("stop_reason", "seconds") + baseline.count("stop_reason", "seconds") > 0;
        const char* unit = by_clock ? "evaluations" : nullptr;
        return baseline.seconds_per(unit) / seconds_per(unit);
    }

  private:
    bool has(const Cells& row, const char* column, const char* wanted) const {
        return !row.empty() && columns_.cell(row, column) == wanted;
    }

    double number_in(const Cells& row, std::string_view column) const {
        return parse_number(columns_.cell(row, column)).value_or(NAN);
    }

    const Columns& columns_;
    std::span<const Cells> rows_;
};

double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::vector<std::pair<std::string, double>> figures_of(const Sample& sample, const Columns& columns) {
    std::vector<std::pair<std::string, double>> figures{{"runs", sample.ended()},
                                                        {"failed", sample.count("status", "failed")},
                                                        {"infeasible", sample.count("status", "infeasible")}};
    for (const std::string column : {"best_value", "error"}) {
        const std::vector<double> values = sample.numbers(column, "status", "done");
        figures.insert(figures.end(), {{column + "_median", median(values)},
                                       {column + "_q1", quantile(values, 0.25)},
                                       {column + "_q3", quantile(values, 0.75)},
                                       {column + "_mean", mean_of(values)}});
    }
    figures.insert(figures.end(),
                   {{"success_rate",
                     sample.has_target() ? sample.count("reached_target", "true") / sample.ended() : NAN},
                    {"seconds_to_target", sample.to_target("solve_seconds")},
                    {"expected_seconds_to_target", sample.expected_seconds()},
                    {"evaluations_to_target", sample.to_target("evaluations")},
                    {"solve_seconds", sample.seconds_per(nullptr)},
                    {"seconds_per_iteration", sample.seconds_per("iterations")}});
    for (const std::string& stage : columns.stages())
        figures.emplace_back(stage + "_per_iteration",
                             median(sample.numbers(stage, nullptr, nullptr, "iterations")));
    if (columns.has_targets()) figures.emplace_back("target_share", mean_of(sample.numbers("target_share")));
    return figures;
}

}  // namespace

CsvTable summarise(const Study& study, const Columns& columns, const std::vector<Cells>& rows) {
    CsvTable summary{Columns::labels(study), {}};
    for (const Variation& variation : study.variations) {
        const Sample sample(study, columns, rows, summary.rows.size());
        auto figures = figures_of(sample, columns);
        figures.emplace_back(
            "speed_up",
            variation.baseline ? sample.speed_up_over({study, columns, rows, *variation.baseline}) : NAN);
        Cells& row = summary.rows.emplace_back(Columns::labels(variation));
        for (const auto& [name, figure] : figures) {
            if (summary.rows.size() == 1) summary.header.push_back(name);
            row.push_back(cell_of(figure));
        }
    }
    return summary;
}

}  // namespace rookery
