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

/// The fields of some records, as arrays under `group`.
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

void SavedArrays::read_position(const EpochLoop::Best& best, Range columns, double* out) const {
    if (best.position.empty()) return resources_.islands().read_positions({best.parcel, 1}, columns, out);
    std::copy_n(best.position.begin() + columns.first, columns.count, out);
}

DistributedArray SavedArrays::best_position(const EpochLoop::Best& best) const {
    const Range columns = resources_.setup().coordinates;
    return {"/best/position",
            Element::float64,
            {},
            config_.problem.dimensions,
            {{0, 1}, columns},
            place_.group == 0 && place_.replica == 0,
            [this, columns, best](const Patch& part, std::byte* out) {
                read_position(best, {part.columns.first - columns.first, part.columns.count},
                              reinterpret_cast<double*>(out));
            }};
}

DistributedArray SavedArrays::island_positions() const {
    const Patch mine{resources_.setup().islands, resources_.setup().coordinates};
    return {
        "/islands/position",
        Element::float64,
        {config_.islands.count},
        config_.problem.dimensions,
        mine,
        place_.replica == 0,
        [mine, &islands = resources_.islands(), posted = Range{}](const Patch& part, std::byte* out) mutable {
            const Range columns{part.columns.first - mine.columns.first, part.columns.count};
            for (Index done = 0; done < part.rows.count; done += islands.migrant_capacity()) {
                const Range batch{part.rows.first - mine.rows.first + done,
                                  least(islands.migrant_capacity(), part.rows.count - done)};
                // A long row is read in many parts, and is posted once.
                if (batch.first != posted.first || batch.count != posted.count) {
                    islands.emigrate(posted = batch, 1, Archipelago::first_migrant_row);
                }
                islands.read_positions({Archipelago::first_migrant_row, batch.count}, columns,
                                       reinterpret_cast<double*>(out) + done * columns.count);
            }
        }};
}

std::vector<DistributedArray> SavedArrays::results(const EpochLoop& loop, const EpochLoop::Best& best) const {
    const Problem& problem = config_.problem;
    const Progress& progress = loop.progress();
    std::vector<History::Row> rows = progress.history.rows();
    if (rows.back().iteration != progress.iteration) {
        rows.push_back({progress.iteration, progress.evaluations, best.score, progress.seconds});
    }
    const auto history = [&](const std::string& name, auto field) {
        return DistributedArray::common("/history/" + name, ranks_, column_of(rows, field));
    };
    const auto by_island = [&](const std::string& name, auto field) {
        return DistributedArray::list("/islands/" + name, config_.islands.count,
                                      resources_.setup().islands.first, place_.speaks_for_group(),
                                      column_of(loop.island_reports(), field));
    };
    const auto value = [&](const auto& entry) { return problem.signed_value(entry.best.value); };
    const auto violation = [](const auto& entry) { return entry.best.violation; };
    return {best_position(best),
            DistributedArray::scalar("/best/value", ranks_, problem.signed_value(best.score.value)),
            DistributedArray::scalar("/best/violation", ranks_, best.score.violation),
            history("iteration", [](const History::Row& row) { return row.iteration; }),
            history("evaluations", [](const History::Row& row) { return row.evaluations; }),
            history("best_value", value),
            history("best_violation", violation),
            history("seconds", [](const History::Row& row) { return row.seconds; }),
            island_positions(),
            by_island("value", value),
            by_island("violation", violation)};
}

DistributedArray SavedArrays::view_of(const StateArray& array, bool by_island, bool on_host) const {
    const bool has_columns = array.holds == StateArray::Holds::coordinates;
    const bool is_list = array.holds == StateArray::Holds::list;
    const Range islands = by_island ? resources_.setup().islands : Range{0, 1};
    const Patch mine{items_of(islands, array.rows_per_island),
                     has_columns ? resources_.setup().coordinates : Range{0, array.columns}};
    hdf5::Shape row_axes;
    if (by_island) row_axes.push_back(config_.islands.count);
    if (array.rows_per_island > 1) row_axes.push_back(array.rows_per_island);

    const auto in_memory = [=](const Patch& part) {
        const Index bytes = bytes_of(array.element);
        return Strided{array.first + (part.rows.first - mine.rows.first) * array.pitch +
                           (part.columns.first - mine.columns.first) * bytes,
                       array.pitch, part.columns.count * bytes, part.rows.count};
    };
    const auto turn_signs = [element = array.element,
                             negated = array.holds == StateArray::Holds::value && config_.problem.maximize](
                                std::byte* numbers, const Patch& part) {
        if (negated) (element == Element::float32 ? negate<float> : negate<double>)(numbers, part.size());
    };
    Backend* memory = on_host ? &host_memory() : &resources_.backend();
    return {
        "/state/" + array.name,
        array.element,
        row_axes,
        has_columns ? std::optional(config_.problem.dimensions)
        : is_list   ? std::optional(array.columns)
                    : std::nullopt,
        mine,
        (by_island || place_.group == 0) && (has_columns ? place_.replica == 0 : place_.speaks_for_group()),
        [=](const Patch& part, std::byte* out) {
            memory->download(in_memory(part), out);
            turn_signs(out, part);
        },
        [=](const Patch& part, std::byte* in) {
            turn_signs(in, part);
            memory->upload(in, in_memory(part));
        }};
}

std::vector<DistributedArray> SavedArrays::state(Progress& progress) const {
    StateArray kept = resources_.islands().incumbent_position();
    kept.name = "record/position";
    kept.rows_per_island = 1;
    std::vector<DistributedArray> views;
    if (kept.columns > 0) views.push_back(view_of(kept, false, false));
    for (const StateArray& array :
         {StateArray::numbers("iteration", &progress.iteration, 1),
          StateArray::numbers("evaluations", &progress.evaluations, 1),
          StateArray::numbers("failed_evaluations", &progress.failed_evaluations, 1)}) {
        views.push_back(view_of(array, false, true));
    }
    if (config_.algorithm->works_in_groups) {
        views.push_back(view_of(StateArray::numbers("partial_evaluations", &progress.partial_evaluations, 1),
                                false, true));
        views.push_back(view_of(StateArray::numbers("terms", &progress.terms, 1), false, true));
    }
    for (const StateArray& array : arrays_of("record", &progress.overall))
        views.push_back(view_of(array, false, true));
    for (const StateArray& array : arrays_of("island_record", progress.islands.data())) {
        views.push_back(view_of(array, true, true));
    }
    for (const StateArray& array : resources_.islands().state()) {
        if (array.columns > 0) views.push_back(view_of(array, array.by_island, false));
    }
    return views;
}

std::vector<double> SavedArrays::position(const EpochLoop::Best& best) const {
    // The first slice is the widest, and the others are padded to it for the gather.
    const mpi::Grid grid = resources_.grid();
    const auto width_of = [&](int slice) {
        return static_cast<std::size_t>(setup_for(config_, grid, slice).coordinates.count);
    };
    const std::size_t widest = width_of(0);
    std::vector<double> own(widest);
    read_position(best, {0, resources_.setup().coordinates.count}, own.data());
    std::vector<double> all(widest * static_cast<std::size_t>(grid.slices));
    resources_.slices().allgather_bytes(own.data(), all.data(), widest * sizeof(double));
    std::vector<double> position;
    for (int slice = 0; slice < grid.slices; ++slice) {
        const double* first = &all[widest * static_cast<std::size_t>(slice)];
        position.insert(position.end(), first, first + width_of(slice));
    }
    return position;
}

}  // namespace rookery
