#include "src/problems/host/answer_log.hpp"

#include <set>

namespace rookery {

void AnswerLog::add(std::span<const double> point, const Answer& answer) {
    table_.cells.insert(table_.cells.end(), point.begin(), point.end());
    table_.cells.insert(table_.cells.end(),
                        {answer.value, answer.violation, answer.kind == Answer::Kind::failed ? 1.0 : 0.0});
    ++table_.rows;
}

void AnswerLog::clear() {
    table_.rows = 0;
    table_.cells.clear();
    restored_.clear();
}

Index AnswerLog::failures() const {
    Index count = 0;
    for (Index row = 0; row < table_.rows; ++row) count += table_.row(row).back() != 0 ? 1 : 0;
    return count;
}

void AnswerLog::restore(Matrix table) {
    table_ = std::move(table);
    for (Index row = 0; row < table_.rows; ++row) {
        const auto answer = table_.row(row).last(answer_columns);
        restored_[{table_.row(row).begin(), answer.begin()}] = {
            answer[2] != 0 ? Answer::Kind::failed : Answer::Kind::given, answer[0], answer[1]};
    }
}

Answer AnswerLog::restored(std::span<const double> point) const {
    if (restored_.empty()) return {};
    const auto found = restored_.find({point.begin(), point.end()});
    return found == restored_.end() ? Answer{} : found->second;
}

bool AnswerLog::covers(const Matrix& points) const {
    std::set<std::vector<float>> answered;
    for (Index row = 0; row < table_.rows; ++row)
        answered.insert(in_single_precision(table_.row(row).first(static_cast<std::size_t>(points.columns))));
    for (Index row = 0; row < points.rows; ++row) {
        if (!answered.contains(in_single_precision(points.row(row)))) return false;
    }
    return true;
}

}  // namespace rookery
