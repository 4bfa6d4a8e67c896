#include "src/solver/snapshot.hpp"

#include "kernels/cpu/backend.hpp"

namespace rookery {
namespace {

template <class Entries, class Field>
auto column_of(const Entries& entries, Field field) {
    std::vector<decltype(field(*entries.begin()))> column;
    column.reserve(entries.size());
    for (const auto& entry : entries) column.push_back(field(entry));
    return column;
}

template <class Real>
void negate(std::byte* numbers, Index count) {
    for (Real& number : std::span(reinterpret_cast<Real*>(numbers), static_cast<std::size_t>(count)))
        number = 0 - number;
}

/// Returns the fields of some best scores, as arrays whose names begin with `group`.
std::vector<StateArray> arrays_of(const std::string& group, BestScore* first) {
    std::vector arrays{StateArray::numbers(group + "/value", &first->best.value, 1),
                       StateArray::numbers(group + "/violation", &first->best.violation, 1),
                       StateArray::numbers(group + "/last_gain", &first->last_gain, 1)};
    arrays.front().holds = StateArray::Holds::value;
    for (StateArray& array : arrays) array.pitch = sizeof(BestScore);
    return arrays;
}

Backend& host_memory() {
    static cpu::Backend host(1, cpu::Simd::baseline);
    return host;
}

}  // namespace

DistributedArray SnapshotViews::best_position(const BestPoint& best) const {
    const Range columns = resources_.setup().coordinates;
    return {"/best/position",
            Element::float64,
            {},
            specification_.problem.dimensions,
            {{0, 1}, columns},
            place_.rank_group == 0 && place_.replica == 0,
            [&incumbent = *loop_.incumbent, columns, best](const Patch& part, std::byte* out) {
                incumbent.read_position(best, {part.columns.first - columns.first, part.columns.count},
                                        reinterpret_cast<double*>(out));
            }};
}

DistributedArray SnapshotViews::island_positions() const {
    const Patch mine{resources_.setup().islands, resources_.setup().coordinates};
    return {
        "/islands/position",
        Element::float64,
        {specification_.island_count()},
        specification_.problem.dimensions,
        mine,
        place_.replica == 0,
        [mine, &islands = resources_.islands(), copied = Range{}](const Patch& part, std::byte* out) mutable {
            const Range columns{part.columns.first - mine.columns.first, part.columns.count};
            for (Index done = 0; done < part.rows.count; done += islands.migrant_capacity()) {
                const Range batch{part.rows.first - mine.rows.first + done,
                                  least(islands.migrant_capacity(), part.rows.count - done)};
                // A long row is read in many parts, and is copied to the migrant buffer only once.
                if (batch.first != copied.first || batch.count != copied.count) {
                    islands.emigrate(copied = batch, 1, Archipelago::first_migrant_row);
                }
                islands.read_positions({Archipelago::first_migrant_row, batch.count}, columns,
                                       reinterpret_cast<double*>(out) + done * columns.count);
            }
        }};
}

std::vector<DistributedArray> SnapshotViews::results(const BestPoint& best) const {
    const Problem& problem = specification_.problem;
    const std::vector<History::Row> rows = loop_.history_until_now(best.score);
    const auto history = [&](const std::string& name, auto field) {
        return DistributedArray::common("/history/" + name, ranks_, column_of(rows, field));
    };
    const auto by_island = [&](const std::string& name, auto field) {
        return DistributedArray::list("/islands/" + name, specification_.island_count(),
                                      resources_.setup().islands.first, place_.speaks_for_group(),
                                      column_of(loop_.status.island_reports(), field));
    };
    const auto value = [&](const auto& entry) { return problem.signed_value(entry.best.value); };
    const auto violation = [](const auto& entry) { return entry.best.violation; };
    std::vector arrays{
        best_position(best),
        DistributedArray::scalar("/best/value", ranks_, problem.signed_value(best.score.value)),
        DistributedArray::scalar("/best/violation", ranks_, best.score.violation),
        history("iteration", [](const History::Row& row) { return row.iteration; }),
        history("evaluations", [](const History::Row& row) { return row.evaluations; }),
        history("best_value", value),
        history("best_violation", violation),
        history("seconds", [](const History::Row& row) { return row.seconds; }),
        island_positions(),
        by_island("violation", violation)};
    if (!best.front) arrays.push_back(by_island("value", value));
    return arrays;
}

DistributedArray SnapshotViews::view_of(const StateArray& array, bool by_island, bool on_host) const {
    const bool has_columns = array.holds == StateArray::Holds::coordinates;
    const bool is_list = array.holds == StateArray::Holds::list;
    const IslandShare share = resources_.islands_of(array);
    const Range islands = by_island ? share.own : Range{0, 1};
    const Patch mine{items_of(islands, array.rows_per_island),
                     has_columns ? resources_.setup().coordinates : Range{0, array.columns}};
    std::vector<Index> row_axes;
    if (by_island) row_axes.push_back(share.all);
    if (array.rows_per_island > 1) row_axes.push_back(array.rows_per_island);

    const auto in_memory = [=](const Patch& part) {
        const Index bytes = bytes_of(array.element);
        return Strided{array.first + (part.rows.first - mine.rows.first) * array.pitch +
                           (part.columns.first - mine.columns.first) * bytes,
                       array.pitch, part.columns.count * bytes, part.rows.count};
    };
    const auto turn_signs = [element = array.element, negated = array.holds == StateArray::Holds::value &&
                                                                specification_.problem.maximize](
                                std::byte* numbers, const Patch& part) {
        if (negated) (element == Element::float32 ? negate<float> : negate<double>)(numbers, part.size());
    };
    Backend* memory = on_host ? &host_memory() : &resources_.backend();
    return {"/state/" + array.name,
            array.element,
            row_axes,
            has_columns ? std::optional(specification_.problem.dimensions)
            : is_list   ? std::optional(array.columns)
                        : std::nullopt,
            mine,
            (by_island || place_.rank_group == 0) &&
                (has_columns ? place_.replica == 0 : place_.speaks_for_group()),
            [=](const Patch& part, std::byte* out) {
                memory->download(in_memory(part), out);
                turn_signs(out, part);
            },
            [=](const Patch& part, std::byte* in) {
                turn_signs(in, part);
                memory->upload(in, in_memory(part));
            }};
}

std::vector<DistributedArray> SnapshotViews::state() const {
    Progress& progress = loop_.status.progress;
    StateArray incumbent = resources_.islands().incumbent_position();
    incumbent.name = "record/position";
    incumbent.rows_per_island = 1;
    std::vector<DistributedArray> views;
    if (incumbent.columns > 0) views.push_back(view_of(incumbent, false, false));
    const auto add_from_host = [&](const std::vector<StateArray>& arrays) {
        for (const StateArray& array : arrays) views.push_back(view_of(array, false, true));
    };
    const auto add_count = [&](const char* name, Index& count) {
        add_from_host({StateArray::numbers(name, &count, 1)});
    };
    add_count("iteration", progress.iteration);
    add_count("evaluations", progress.evaluations);
    add_count("failed_evaluations", progress.failed_evaluations);
    if (std::ranges::any_of(specification_.groups,
                            [](const auto& group) { return group.algorithm->is_coevolutionary; })) {
        add_count("partial_evaluations", progress.partial_evaluations);
        add_count("terms", progress.terms);
    }
    if (specification_.descends()) add_count("gradient_evaluations", progress.gradient_evaluations);
    if (auto& schedule = loop_.status.schedule) add_from_host(schedule->state());
    add_from_host(arrays_of("record", &loop_.incumbent->record));
    add_from_host(loop_.incumbent->state());
    for (const StateArray& array : arrays_of("island_record", progress.islands.data())) {
        views.push_back(view_of(array, true, true));
    }
    if (specification_.runs_ahead()) add_from_host(loop_.recent_epochs.state());
    for (const auto& [array, on_host] : loop_.migration->state()) {
        if (array.columns > 0) views.push_back(view_of(array, array.by_island, on_host));
    }
    for (const StateArray& array : resources_.islands().state()) {
        if (array.columns > 0) views.push_back(view_of(array, array.by_island, false));
    }
    return views;
}

}  // namespace rookery
