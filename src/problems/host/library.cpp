#include "src/problems/host/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "rookery/host_objective.h"

namespace rookery {
namespace {

class LibraryScorer final : public PointScorer {
  public:
    // The library is never unloaded, since a simulation may have left threads or exit handlers behind.
    LibraryScorer(const std::string& path, const Problem& problem) : problem_(problem) {
        void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle == nullptr)
            throw InputError(fmt::format("problem.library cannot be loaded: {}", dlerror()));
        score_ = reinterpret_cast<decltype(&rookery_score)>(dlsym(handle, "rookery_score"));
        if (score_ == nullptr) {
            throw InputError(
                fmt::format("problem.library = {} does not define rookery_score; see "
                            "rookery/host_objective.h, and in C++ include it",
                            path));
        }
    }

    void score(const double* points, std::span<Answer> answers, const std::atomic<bool>& cancelled) override {
        std::vector<double> values(answers.size(), NAN);
        std::vector<double> violations(answers.size());
        const ConstraintList& list = problem_.objective.constraints;
        const std::size_t listed = list.is_equality.size();
        const Index inequalities = std::ranges::count(list.is_equality, 0);
        std::vector<double> constraints(answers.size() * listed, NAN);
        const std::size_t several = problem_.objectives.size();
        std::vector<double> objectives(answers.size() * several, NAN);
        const Matrix& table = problem_.table;
        const rookery_batch batch{std::ssize(answers),
                                  problem_.dimensions,
                                  points,
                                  values.data(),
                                  violations.data(),
                                  table.rows,
                                  table.columns,
                                  table.cells.data(),
                                  inequalities,
                                  list.size() - inequalities,
                                  constraints.data(),
                                  std::ssize(problem_.objectives),
                                  objectives.data()};
        const bool succeeded = call(batch);
        for (std::size_t k = 0; k < answers.size(); ++k) {
            if (succeeded) {
                const std::span own = several > 0 ? std::span(objectives).subspan(k * several, several)
                                                  : std::span(&values[k], 1);
                answers[k] =
                    Answer::of(own, violations[k], std::span(constraints).subspan(k * listed, listed), list);
            } else if (answers.size() == 1) {
                answers[k] = {Answer::Kind::failed, values[k], violations[k]};
            } else if (!cancelled) {
                // Batches are sized by the clock, so one point's failure must not fail the others.
                score(points + static_cast<Index>(k) * problem_.dimensions, answers.subspan(k, 1), cancelled);
            }
        }
    }

    bool takes_batches() const override { return true; }
    std::string trouble() const override { return trouble_; }

  private:
    bool call(const rookery_batch& batch) {
        try {
            const int status = score_(&batch);
            if (status != 0) trouble_ = fmt::format("rookery_score returned {}", status);
            return status == 0;
        } catch (const std::exception& error) {
            trouble_ = fmt::format("rookery_score threw: {}", error.what());
            return false;
        }
    }

    const Problem& problem_;
    decltype(&rookery_score) score_;
    std::string trouble_;
};

}  // namespace

std::unique_ptr<PointScorer> load_library(const std::string& path, const Problem& problem) {
    return std::make_unique<LibraryScorer>(path, problem);
}

}  // namespace rookery
