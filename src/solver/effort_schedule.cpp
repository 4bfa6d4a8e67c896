#include "src/solver/effort_schedule.hpp"

#include <cmath>

namespace rookery {
namespace {

/// An exact gradient counts as one evaluation, but takes about so many more.
constexpr double further_work_of_a_gradient = 3;

/// Returns whether a score is better than another by more than this share of it.
bool is_clearly_better(Score<double> score, Score<double> other, double share) {
    if (!better(score, other)) return false;
    return score.feasible() != other.feasible() ||
           other.level() - score.level() > share * std::abs(score.level());
}

}  // namespace

EffortSchedule::EffortSchedule(const Specification& specification)
    : specification_(specification),
      rules_(specification.turns.value()),
      groups_(specification.groups.size()) {}

double EffortSchedule::rounding() const {
    return specification_.compute.precision == Precision::single ? 1e-6 : 1e-13;
}

std::size_t EffortSchedule::finder_of(Score<double> best, std::size_t leading_group) const {
    if (!is_clearly_better(best, run_.best, rounding())) return static_cast<std::size_t>(run_.finder);
    return lone_group().value_or(leading_group);
}

bool EffortSchedule::agrees(Score<double> score) const {
    const double tolerance = std::max(std::max(1e-6, 10 * rounding()) * std::abs(run_.mark.level()), 1e-12);
    return score.feasible() == run_.mark.feasible() &&
           std::abs(score.level() - run_.mark.level()) <= tolerance;
}

double EffortSchedule::weight_of(std::size_t group) const {
    constexpr double for_holding = 2;
    constexpr double for_gaining = 6;
    const GroupState& state = groups_[group];
    const double effort = specification_.groups[group].effort;
    if (group != static_cast<std::size_t>(run_.finder)) return effort;
    // Gains come more seldom as a search goes on, so the patience grows with it.
    return effort * (state.idle_turns <= 10 + state.turns / 10 ? for_gaining : for_holding);
}

// An epoch of all groups counts as the turns that they would otherwise take for its iterations. With a host
// objective, those turns would be single iterations.
Index EffortSchedule::turns_in_epoch() const {
    if (!rules_.together) return 1;
    return std::ssize(groups_) * (is_dear() ? specification_.islands.interval : 1);
}

void EffortSchedule::end_turn(const Progress& progress, const TurnOutcome& outcome) {
    const bool gains = is_clearly_better(outcome.best, run_.best, rounding());
    if (gains) {
        run_.best = outcome.best;
        const bool all_have_run = progress.iteration == 0 || rules_.together;
        run_.finder = all_have_run ? static_cast<Index>(outcome.leading_group) : run_.turn;
    }
    const double work = static_cast<double>(progress.evaluations) +
                        further_work_of_a_gradient * static_cast<double>(progress.gradient_evaluations) +
                        static_cast<double>(progress.iteration) * static_cast<double>(rules_.overhead);
    const double turn_work = work - std::exchange(run_.work, work);
    run_.turns_since_mark += turns_in_epoch();
    run_.most_agreeing = std::max(run_.most_agreeing, outcome.agreeing_islands);
    if (is_clearly_better(outcome.best, run_.mark, std::max(1e-9, 10 * rounding()))) {
        run_.mark = outcome.best;
        run_.work_to_mark = work;
        run_.turns_since_mark = run_.most_agreeing = 0;
    }
    if (progress.iteration > 0) {
        GroupState& group = groups_[turn()];
        ++group.turns;
        group.idle_turns = gains ? 0 : group.idle_turns + 1;
        group.weighted_work += std::max(turn_work, 1.0) / weight_of(turn());
        group.has_converged = outcome.group_has_converged ? 1 : 0;
    }
    run_.turn = static_cast<Index>(next_group());
}

// A small budget may not last for one turn of each, so the most promising goes first.
std::size_t EffortSchedule::next_group() const {
    const auto rank = [&](std::size_t k) {
        return std::tuple(groups_[k].has_converged, groups_[k].weighted_work,
                          -specification_.groups[k].effort);
    };
    std::size_t next = 0;
    for (std::size_t k = 1; k < groups_.size(); ++k) next = rank(k) < rank(next) ? k : next;
    return next;
}

bool EffortSchedule::has_settled(bool trusts_agreement) const {
    const Index witnesses = std::clamp<Index>(specification_.island_count() / 2, 2, 3);
    const Index patience = !trusts_agreement ? 10 : run_.most_agreeing >= witnesses ? 1 : is_dear() ? 3 : 10;
    const Index least_turns = 100 + 20 * std::min<Index>(specification_.problem.dimensions, 20);
    return run_.turns_since_mark >= patience * least_turns &&
           run_.work - run_.work_to_mark >= static_cast<double>(patience) * run_.work_to_mark;
}

std::vector<StateArray> EffortSchedule::state() {
    const auto of_groups = [&](const char* name, auto field) {
        return StateArray::numbers(name, groups_.data(), field, std::ssize(groups_));
    };
    const auto one = [](const char* name, auto& number) { return StateArray::numbers(name, &number, 1); };
    std::vector arrays{of_groups("weighted_work", &GroupState::weighted_work),
                       of_groups("turns", &GroupState::turns),
                       of_groups("idle_turns", &GroupState::idle_turns),
                       of_groups("has_converged", &GroupState::has_converged),
                       one("turn", run_.turn),
                       one("finder", run_.finder),
                       one("work", run_.work),
                       one("best_value", run_.best.value),
                       one("best_violation", run_.best.violation),
                       one("mark_value", run_.mark.value),
                       one("mark_violation", run_.mark.violation),
                       one("work_to_mark", run_.work_to_mark),
                       one("turns_since_mark", run_.turns_since_mark),
                       one("most_agreeing", run_.most_agreeing)};
    for (StateArray& array : arrays) array.name = "effort/" + array.name;
    return arrays;
}

}  // namespace rookery
