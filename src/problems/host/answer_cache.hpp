// Remembers the answers for problem.cache, failures too. Once it is full, each new answer replaces the
// oldest.
#pragma once

#include <deque>
#include <map>

#include "src/problems/host/answer_table.hpp"

namespace rookery {

class AnswerCache {
  public:
    static constexpr Index usual_bytes = Index{64} << 20;

    /// Its answers have the columns of `shape`.
    explicit AnswerCache(const AnswerTable& shape, Index most_bytes = usual_bytes)
        : empty_(shape.emptied()),
          capacity_(most_bytes /
                    ((shape.dimensions() + shape.constraints() + shape.objectives()) * Index{sizeof(double)} +
                     entry_bytes)) {}

    void add(const Point& point, const Answer& answer) {
        const auto [entry, is_new] = answers_.emplace(point, answer);
        if (is_new) by_age_.push_back(entry);
        if (size() <= capacity_) return;
        answers_.erase(by_age_.front());
        by_age_.pop_front();
    }

    /// The answer's kind is `none` if there is none.
    Answer find(const Point& point) const {
        const auto found = answers_.find(point);
        return found == answers_.end() ? Answer{} : found->second;
    }

    Index size() const { return std::ssize(answers_); }

    /// The rows are sorted by their points, so their order does not depend on when the answers came.
    AnswerTable table() const {
        AnswerTable all = empty_;
        for (const auto& [point, answer] : answers_) all.add(point, answer);
        return all;
    }

    void restore(const AnswerTable& table) {
        for (Index row = 0; row < table.rows(); ++row) add(table.point(row), table.answer(row));
    }

  private:
    /// This is what an entry takes beside its coordinates, with the allocator's overhead.
    static constexpr Index entry_bytes = 160;

    AnswerTable empty_;
    Index capacity_;
    std::map<Point, Answer> answers_;
    std::deque<std::map<Point, Answer>::iterator> by_age_;
};

}  // namespace rookery
