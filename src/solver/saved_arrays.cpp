#include "src/solver/saved_arrays.hpp"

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

}  // namespace

template <class Entries, class Field>
SharedArray SavedArrays::by_island(std::string path, const Entries& entries, Field field) const {
    return SharedArray::list(std::move(path), config_.islands.count, engine_.setup().islands.first,
                             column_of(entries, field));
}

SharedArray SavedArrays::position_in(Index parcel, std::string path) const {
    const Span columns = engine_.setup().coordinates;
    const bool speaks = engine_.grid().group_of(ranks_.rank()) == 0;
    return {std::move(path),
            Element::float64,
            {},
            config_.problem.dimensions,
            {{0, speaks ? 1 : 0}, columns},
            [=, &islands = engine_.islands()](const Patch& part, std::byte* out) {
                islands.read_positions({parcel, 1}, {part.columns.first - columns.first, part.columns.count},
                                       reinterpret_cast<double*>(out));
            }};
}

SharedArray SavedArrays::island_positions() const {
    const Patch mine{engine_.setup().islands, engine_.setup().coordinates};
    return {"/islands/position",
            Element::float64,
            {config_.islands.count},
            config_.problem.dimensions,
            mine,
            [mine, &islands = engine_.islands(), posted = Span{}](const Patch& part, std::byte* out) mutable {
                const Span columns{part.columns.first - mine.columns.first, part.columns.count};
                for (Index done = 0; done < part.rows.count; done += islands.mail_capacity()) {
                    const Span batch{part.rows.first - mine.rows.first + done,
                                     least(islands.mail_capacity(), part.rows.count - done)};
                    // A long row is read in many parts, and is posted once.
                    if (batch.first != posted.first || batch.count != posted.count) {
                        islands.emigrate(posted = batch, 1, Archipelago::first_mail);
                    }
                    islands.read_positions({Archipelago::first_mail, batch.count}, columns,
                                           reinterpret_cast<double*>(out) + done * columns.count);
                }
            }};
}

std::vector<SharedArray> SavedArrays::results(const EpochLoop& loop, const EpochLoop::Best& best) const {
    const Problem& problem = config_.problem;
    const Progress& progress = loop.progress();
    std::vector<History::Row> rows = progress.history.rows();
    if (rows.back().iteration != progress.iteration) {
        rows.push_back({progress.iteration, progress.evaluations, best.score, progress.seconds});
    }
    const auto history = [&](const char* name, auto field) {
        return SharedArray::common(std::string("/history/") + name, ranks_, column_of(rows, field));
    };
    const auto value = [&](const auto& entry) { return problem.signed_value(entry.best.value); };
    const auto violation = [](const auto& entry) { return entry.best.violation; };
    return {position_in(best.parcel, "/best/position"),
            SharedArray::scalar("/best/value", ranks_, problem.signed_value(best.score.value)),
            SharedArray::scalar("/best/violation", ranks_, best.score.violation),
            history("iteration", [](const History::Row& row) { return row.iteration; }),
            history("evaluations", [](const History::Row& row) { return row.evaluations; }),
            history("best_value", value),
            history("best_violation", violation),
            history("seconds", [](const History::Row& row) { return row.seconds; }),
            island_positions(),
            by_island("/islands/value", loop.island_reports(), value),
            by_island("/islands/violation", loop.island_reports(), violation)};
}

SharedArray SavedArrays::stored_rows(std::string path, const StateArray& array, hdf5::Shape row_axes,
                                     Span rows) const {
    const bool has_columns = array.holds == StateArray::Holds::coordinates;
    const bool negated = array.holds == StateArray::Holds::value && config_.problem.maximize;
    const Patch mine{rows, has_columns ? engine_.setup().coordinates : Span{0, 1}};
    const auto in_memory = [=](const Patch& part) {
        const Index bytes = bytes_of(array.element);
        return Strided{array.first + (part.rows.first - mine.rows.first) * array.pitch +
                           (part.columns.first - mine.columns.first) * bytes,
                       array.pitch, part.columns.count * bytes, part.rows.count};
    };
    return {std::move(path),
            array.element,
            std::move(row_axes),
            has_columns ? std::optional(config_.problem.dimensions) : std::nullopt,
            mine,
            [=, &backend = engine_.backend()](const Patch& part, std::byte* out) {
                backend.download(in_memory(part), out);
                if (negated)
                    (array.element == Element::float32 ? negate<float> : negate<double>)(out, part.size());
            }};
}

SharedArray SavedArrays::of_algorithm(const StateArray& array) const {
    const Span islands = engine_.setup().islands;
    return stored_rows("/state/" + array.name, array, {config_.islands.count, array.rows_per_island},
                       {islands.first * array.rows_per_island, islands.count * array.rows_per_island});
}

std::vector<SharedArray> SavedArrays::state(const Progress& progress) const {
    const auto value = [&](const Record& record) { return config_.problem.signed_value(record.best.value); };
    const bool speaks = engine_.grid().group_of(ranks_.rank()) == 0;
    std::vector<SharedArray> arrays{
        stored_rows("/state/record/position", engine_.islands().kept_position(), {}, {0, speaks ? 1 : 0}),
        SharedArray::scalar("/state/record/value", ranks_, value(progress.overall)),
        SharedArray::scalar("/state/record/violation", ranks_, progress.overall.best.violation),
        SharedArray::scalar("/state/record/last_gain", ranks_, progress.overall.last_gain),
        by_island("/state/island_record/value", progress.islands, value),
        by_island("/state/island_record/violation", progress.islands,
                  [](const Record& record) { return record.best.violation; }),
        by_island("/state/island_record/last_gain", progress.islands,
                  [](const Record& record) { return record.last_gain; })};
    for (const StateArray& array : engine_.islands().state()) arrays.push_back(of_algorithm(array));
    return arrays;
}

std::vector<double> SavedArrays::position(Index parcel) const {
    std::vector<double> position(static_cast<std::size_t>(config_.problem.dimensions));
    engine_.islands().read_positions({parcel, 1}, {0, config_.problem.dimensions}, position.data());
    return position;
}

}  // namespace rookery
