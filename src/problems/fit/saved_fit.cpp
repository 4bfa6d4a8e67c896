#include "src/problems/fit/saved_fit.hpp"

#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Calls visit(path, list) on each of a fit's lists.
template <class SomeFit, class Visit>
void each_list_of_fit(SomeFit& fit, Visit visit) {
    visit("/fit/residuals", fit.residuals);
    visit("/fit/modelled", fit.modelled);
    visit("/fit/sigma", fit.sigmas);
    visit("/fit/standard_errors", fit.standard_errors);
}

std::vector<std::vector<double>> square_in(const RunFile& file, const std::string& path, Index size) {
    auto rows = file.rows(path, size);
    if (std::ssize(rows) != size) file.refuse(path + " has the wrong shape");
    return rows;
}

}  // namespace

void save_fit(const Fit& fit, RunRecord& record, const mpi::Communicator& ranks) {
    record.attributes["residual_count"] = Index{fit.residual_count};
    record.attributes["degrees_of_freedom"] = Index{fit.degrees_of_freedom};
    record.attributes["mean_square"] = fit.mean_square;
    each_list_of_fit(fit, [&](const char* path, const std::vector<double>& list) {
        if (!list.empty()) record.arrays.push_back(DistributedArray::common(path, ranks, list));
    });
    if (!fit.warnings.empty()) record.attributes["fit_warnings"] = joined_lines(fit.warnings);
    if (fit.covariance.empty()) return;
    record.arrays.push_back(common_rows("/fit/covariance", ranks, fit.covariance));
    record.arrays.push_back(common_rows("/fit/correlations", ranks, fit.correlations));
}

std::optional<Fit> read_fit(const RunFile& file, Index dimensions) {
    if (!file.has("/fit")) return std::nullopt;
    Fit fit;
    fit.residual_count = file.attribute<Index>("residual_count").value_or(0);
    fit.degrees_of_freedom = file.attribute<Index>("degrees_of_freedom").value_or(0);
    fit.mean_square = file.number("mean_square").value_or(0);
    fit.warnings = split_lines(file.attribute<std::string>("fit_warnings").value_or(""));
    each_list_of_fit(fit, [&](const char* path, std::vector<double>& list) {
        const std::optional<Index> length =
            &list == &fit.standard_errors ? dimensions : std::ssize(fit.residuals);
        if (file.has(path)) list = file.list<double>(path, &list == &fit.residuals ? std::nullopt : length);
    });
    if (fit.standard_errors.empty()) return fit;
    fit.covariance = square_in(file, "/fit/covariance", dimensions);
    fit.correlations = square_in(file, "/fit/correlations", dimensions);
    return fit;
}

}  // namespace rookery
