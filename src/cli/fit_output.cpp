#include "src/cli/fit_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/system/wording.hpp"
#include "src/problems/names.hpp"
#include "src/problems/table_keys.hpp"
#include "src/store/csv_table.hpp"

namespace rookery::cli {
namespace {

double standard_error(const Result& result, std::size_t i) {
    return result.fit && !result.fit->standard_errors.empty() ? result.fit->standard_errors[i] : std::nan("");
}

std::string correlations_text(const Result& result) {
    constexpr std::size_t most_shown = 12;
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < result.best_position.size(); ++i) {
        if (std::isfinite(standard_error(result, i))) shown.push_back(i);
    }
    if (shown.size() < 2 || shown.size() > most_shown) return "";
    std::string text = "correlations\n";
    for (const std::size_t i : shown) {
        text += fmt::format("  {:<11}", name_in_a_message(result.names, i));
        for (const std::size_t j : shown) {
            if (j <= i) text += fmt::format(" {:6.3f}", result.fit->correlations[i][j]);
        }
        text += '\n';
    }
    return text;
}

/// A table's columns as they were read, with each label in place of its code.
class TableCells {
  public:
    TableCells(const Inputs& inputs, Index residuals, Index per_row) : per_row_(per_row) {
        const auto found = inputs.numbers.find("problem.data");
        if (found == inputs.numbers.end() || per_row < 1 || residuals % per_row != 0 ||
            residuals / per_row != found->second->rows) {
            return;
        }
        table_ = found->second;
        header_ = column_names("problem.data", inputs);
        for (Index column = 0; column < table_->columns; ++column) {
            if (column >= std::ssize(header_)) header_.push_back(fmt::format("column_{}", column));
            labels_.push_back(column_labels("problem.data", column, inputs));
        }
        if (per_row > 1) header_.insert(header_.begin(), "number");
    }

    const Cells& header() const { return header_; }

    Cells row_of(std::size_t residual) const {
        Cells cells;
        if (!table_ || per_row_ > 1) cells.push_back(std::to_string(residual));
        if (!table_) return cells;
        for (std::size_t column = 0;
             const double number : table_->row(static_cast<Index>(residual) / per_row_)) {
            const auto& labels = labels_[column++];
            const bool is_code = number >= 0 && number < static_cast<double>(labels.size());
            cells.push_back(is_code ? labels[static_cast<std::size_t>(number)] : cell_of(number));
        }
        return cells;
    }

  private:
    Index per_row_;
    std::shared_ptr<const Matrix> table_;
    Cells header_{"number"};
    std::vector<std::vector<std::string>> labels_;
};

}  // namespace

std::string fit_text(const Result& result) {
    const Fit& fit = result.fit.value();
    std::string text;
    for (std::size_t i = 0; i < result.best_position.size(); ++i) {
        const double error = standard_error(result, i);
        const bool is_at_bound = std::ranges::binary_search(result.at_bounds, static_cast<std::int64_t>(i));
        text += fmt::format("  {:<12} {:<17.10g} {}\n", name_in_a_message(result.names, i),
                            result.best_position[i],
                            std::isfinite(error) ? fmt::format("± {:.3g}", error)
                            : is_at_bound        ? "on a bound"
                                                 : "no standard error");
    }
    text += correlations_text(result);
    text += fmt::format("residuals      {}, with {} of freedom", fit.residual_count,
                        counted(fit.degrees_of_freedom, "degree"));
    if (std::isnan(fit.mean_square)) return text + '\n';
    return text + (fit.sigmas.empty()
                       ? fmt::format(" and a standard deviation of {:.4g}\n", std::sqrt(fit.mean_square))
                       : fmt::format(" and a reduced chi-square of {:.4g}\n", fit.mean_square));
}

Json fit_json(const Fit& fit) {
    const bool has_errors = !fit.standard_errors.empty();
    return {{"standard_errors", has_errors ? Json(fit.standard_errors) : Json()},
            {"correlations", has_errors ? Json(fit.correlations) : Json()},
            {"residual_count", fit.residual_count},
            {"degrees_of_freedom", fit.degrees_of_freedom},
            {"mean_square", fit.mean_square},
            {"fit_warnings", fit.warnings}};
}

std::string parameters_csv(const Result& result) {
    CsvTable table{{"parameter", "value", "standard_error"}, {}};
    const auto& correlations = result.fit.value().correlations;
    for (std::size_t i = 0; i < result.best_position.size(); ++i) {
        table.rows.push_back({name_in_a_message(result.names, i), cell_of(result.best_position[i]),
                              cell_of(standard_error(result, i))});
        if (correlations.empty()) continue;
        table.header.push_back("correlation_" + name_in_a_message(result.names, i));
        for (const double correlation : correlations[i]) table.rows.back().push_back(cell_of(correlation));
    }
    return table.csv();
}

void write_residuals_csv(const Fit& fit, const Inputs& inputs, Index per_row,
                         const std::function<void(const std::string&)>& write) {
    constexpr std::size_t bytes_at_once = 1 << 16;
    const TableCells table(inputs, std::ssize(fit.residuals), per_row);
    std::vector<double> measured = fit.modelled;
    for (std::size_t k = 0; k < measured.size(); ++k) measured[k] += fit.residuals[k];
    Cells header = table.header();
    std::vector<const std::vector<double>*> columns;
    for (const auto& [name, column] :
         {std::pair<std::string, const std::vector<double>*>{"measured", &measured},
          {"modelled", &fit.modelled},
          {"residual", &fit.residuals},
          {"sigma", &fit.sigmas}}) {
        if (column->empty()) continue;
        header.push_back(std::ranges::count(header, name) > 0 ? "fit_" + name : name);
        columns.push_back(column);
    }
    std::string text = csv_line(header);
    for (std::size_t row = 0; row < fit.residuals.size(); ++row) {
        Cells cells = table.row_of(row);
        for (const auto* column : columns) cells.push_back(cell_of((*column)[row]));
        text += csv_line(cells);
        if (text.size() >= bytes_at_once) write(std::exchange(text, ""));
    }
    write(text);
}

}  // namespace rookery::cli
