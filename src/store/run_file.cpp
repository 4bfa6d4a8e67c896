#include "src/store/run_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <fstream>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"
#include "src/solver/result_rules.hpp"
#include "src/store/contiguous_arrays.hpp"
#include "src/store/saved_front.hpp"
#include "src/store/word_sum.hpp"

namespace rookery {
namespace {

/// Calls visit(name, field) on each part of a result that is an attribute of the root.
template <class SomeResult, class Visit>
void each_attribute(SomeResult& result, Visit visit) {
    visit("iterations", result.iterations);
    visit("evaluations", result.evaluations);
    visit("failed_evaluations", result.failed_evaluations);
    visit("full_evaluations", result.full_evaluations);
    visit("partial_evaluations", result.partial_evaluations);
    visit("collectives", result.collectives);
    visit("collective_bytes", result.collective_bytes);
    visit("stop_reason", result.stop_reason);
    visit("seed", result.seed);
    visit("backend", result.backend);
    visit("ranks", result.ranks);
    visit("memory_bytes", result.memory_bytes);
    visit("solve_seconds", result.solve_seconds);
    visit("setup_seconds", result.timing.setup);
    visit("compute_seconds", result.timing.compute);
    visit("communication_seconds", result.timing.communication);
    visit("checkpoint_seconds", result.timing.checkpoint);
}

template <class T>
using Stored =
    std::conditional_t<!std::is_integral_v<T>, T, std::conditional_t<std::is_signed_v<T>, Index, Word64>>;

constexpr const char* constraints_dataset = "/best/constraints";

Matrix matrix_of(const std::vector<Constraint>& constraints) {
    Matrix matrix{std::ssize(constraints), 2, {}};
    for (const Constraint& constraint : constraints)
        matrix.cells.insert(matrix.cells.end(), {constraint.value, constraint.slack});
    return matrix;
}

void write_attributes(const RunRecord& record, hdf5::File& file) {
    const Result& result = record.result;
    file.set("format_version",
             std::ranges::any_of(record.arrays, is_stored_contiguously) ? format_version : Index{1});
    each_attribute(result,
                   [&]<class T>(const char* name, const T& field) { file.set(name, Stored<T>(field)); });
    if (result.error) file.set("error", *result.error);
    if (!result.names.empty()) file.set("names", joined_lines(result.names));
    file.set("found_by_iteration", Index{result.found_by_iteration});
    if (result.gradient_evaluations > 0) file.set("gradient_evaluations", Index{result.gradient_evaluations});
    if (!result.found_by.empty()) file.set("found_by", result.found_by);
    if (!result.structure.empty()) file.set("structure", result.structure);
    std::vector<std::string> constraint_names;
    constraint_names.reserve(result.constraints.size());
    for (const Constraint& constraint : result.constraints) constraint_names.push_back(constraint.name);
    if (!constraint_names.empty()) file.set("constraint_names", joined_lines(constraint_names));
    if (result.front) write_front_names(*result.front, file);
    for (const auto& [name, value] : record.attributes) file.set(name, value);
    for (const auto& [key, text] : record.inputs.texts) file.set(key, text);
}

[[noreturn]] void refuse_file(const std::filesystem::path& path, const std::string& cause) {
    throw InputError(fmt::format("{} is damaged or is not a Rookery file: {}", path.string(), cause));
}

template <class Read>
auto reading(const std::filesystem::path& path, Read read) {
    try {
        return read();
    } catch (const hdf5::Failure& failure) {
        refuse_file(path, failure.what());
    }
}

hdf5::File open_checked(const std::filesystem::path& path) {
    RunFile::require_readable(path);
    return reading(path, [&] {
        hdf5::File file = hdf5::File::open(path);
        const auto version = file.get<Index>("format_version");
        if (version < 1) throw hdf5::Failure(fmt::format("its format_version is {}", version));
        if (version > format_version) {
            throw InputError(
                fmt::format("{} has format version {}, and this Rookery reads up to {}; use a newer one",
                            path.string(), version, format_version));
        }
        return file;
    });
}

double read_scalar(const hdf5::File& file, const std::string& path) {
    double value = 0;
    file.dataset(path).read({}, Element::float64, &value);
    return value;
}

Index length_of(const hdf5::Dataset& list) {
    const hdf5::Shape shape = list.shape();
    if (shape.size() != 1) throw hdf5::Failure("a list has the wrong number of axes");
    return shape[0];
}

}  // namespace

DistributedArray array_of(std::string path, const Matrix& matrix, const mpi::Communicator& ranks) {
    return {std::move(path),
            Element::float64,
            {matrix.rows},
            matrix.columns,
            {{0, matrix.rows}, {0, matrix.columns}},
            ranks.is_root(),
            [&matrix](const Patch& part, std::byte* out) {
                // A chunk is either whole rows or part of one row, so its numbers are contiguous.
                std::memcpy(out, matrix.cells.data() + part.rows.first * matrix.columns + part.columns.first,
                            static_cast<std::size_t>(part.size()) * sizeof(double));
            }};
}

DistributedArray common_rows(std::string path, const mpi::Communicator& ranks,
                             const std::vector<std::vector<double>>& rows) {
    const auto matrix = std::make_shared<Matrix>(Matrix{std::ssize(rows), std::ssize(rows.front()), {}});
    for (const auto& row : rows) matrix->cells.insert(matrix->cells.end(), row.begin(), row.end());
    DistributedArray array = array_of(std::move(path), *matrix, ranks);
    array.get = [matrix, get = array.get](const Patch& part, std::byte* out) { get(part, out); };
    return array;
}

void write_all_but_contiguous_arrays(const RunRecord& record, const mpi::Communicator& ranks,
                                     const OnRoot& on_root) {
    on_root([&](hdf5::File& file) { write_attributes(record, file); });
    for (const auto& [key, matrix] : record.inputs.numbers)
        write_array(array_of("/inputs/" + key, *matrix, ranks), ranks, on_root);
    if (const Matrix constraints = matrix_of(record.result.constraints); constraints.rows > 0)
        write_array(array_of(constraints_dataset, constraints, ranks), ranks, on_root);
    if (record.result.front) write_front(*record.result.front, ranks, on_root);
    for (const DistributedArray& array : record.arrays) {
        if (!is_stored_contiguously(array)) write_array(array, ranks, on_root);
    }
}

RunFile::RunFile(const std::filesystem::path& path) : path_(path), file_(open_checked(path)) {}

void RunFile::require_readable(const std::filesystem::path& path) {
    if (!std::ifstream(path))
        throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
}

void RunFile::refuse(const std::string& cause) const { refuse_file(path_, cause); }

bool RunFile::has(const std::string& path) const {
    return reading(path_, [&] { return file_.has(path); });
}

void RunFile::read(const DistributedArray& array) const {
    reading(path_, [&] { read_array(array, file_); });
}

void RunFile::read_state(const std::vector<DistributedArray>& state, const mpi::Communicator& ranks) const {
    for (const DistributedArray& array : state) {
        const Word64 own = reading(path_, [&] { return read_array(array, file_); });
        const auto saved = attribute<Word64>(word_sum_attribute(array));
        ranks.check_all_ranks();
        if (saved && whole_word_sum(array, own, ranks) != *saved)
            refuse(array.path + " does not match its checksum");
    }
}

template <class T>
std::vector<T> RunFile::list(const std::string& path, std::optional<Index> length) const {
    return reading(path_, [&] {
        const hdf5::Dataset dataset = file_.dataset(path);
        const Index found = length_of(dataset);
        if (found != length.value_or(found) || found > static_cast<Index>(std::filesystem::file_size(path_)))
            refuse(path + " has the wrong length");
        std::vector<T> values(static_cast<std::size_t>(found));
        dataset.read({{0}, {found}}, element_of<T>, values.data());
        return values;
    });
}

template std::vector<Index> RunFile::list(const std::string&, std::optional<Index>) const;
template std::vector<double> RunFile::list(const std::string&, std::optional<Index>) const;

Inputs RunFile::inputs() const {
    Inputs inputs;
    reading(path_, [&] {
        for (const std::string& key : file_.attribute_names()) {
            if (key.starts_with("problem.")) inputs.texts[key] = file_.get<std::string>(key);
        }
        for (const std::string& key : file_.members_of("/inputs"))
            inputs.numbers[key] = std::make_shared<const Matrix>(matrix("/inputs/" + key));
    });
    return inputs;
}

Matrix RunFile::matrix(const std::string& path) const {
    return reading(path_, [&] {
        const hdf5::Dataset dataset = file_.dataset(path);
        const hdf5::Shape shape = dataset.shape();
        const auto room = static_cast<Index>(std::filesystem::file_size(path_));
        if (shape.size() != 2 || shape[0] < 1 || shape[1] < 1 || shape[0] > room / shape[1])
            refuse(path + " has the wrong shape");
        Matrix numbers{shape[0], shape[1],
                       std::vector<double>(static_cast<std::size_t>(shape[0] * shape[1]))};
        dataset.read({{0, 0}, shape}, Element::float64, numbers.cells.data());
        return numbers;
    });
}

std::vector<std::vector<double>> RunFile::rows(const std::string& path, Index columns) const {
    const Matrix numbers = matrix(path);
    if (numbers.columns != columns) refuse(path + " has the wrong shape");
    std::vector<std::vector<double>> all;
    for (Index row = 0; row < numbers.rows; ++row)
        all.emplace_back(numbers.row(row).begin(), numbers.row(row).end());
    return all;
}

std::string RunFile::config() const {
    return reading(path_, [&] { return file_.get<std::string>("config"); });
}

template <class T>
std::optional<T> RunFile::attribute(const std::string& name) const {
    return reading(
        path_, [&] { return file_.has_attribute(name) ? std::optional(file_.get<T>(name)) : std::nullopt; });
}

template std::optional<Index> RunFile::attribute(const std::string&) const;
template std::optional<double> RunFile::attribute(const std::string&) const;
template std::optional<std::string> RunFile::attribute(const std::string&) const;

Result RunFile::result() const {
    Result result;
    reading(path_, [&] {
        each_attribute(result, [&]<class T>(const char* name, T& field) {
            field = static_cast<T>(file_.get<Stored<T>>(name));
        });
        result.error = number("error");
        result.found_by_iteration = attribute<Index>("found_by_iteration").value_or(result.iterations);
        result.gradient_evaluations = attribute<Index>("gradient_evaluations").value_or(0);
        result.found_by = attribute<std::string>("found_by").value_or("");
        result.structure = attribute<std::string>("structure").value_or("");
        if (const auto names = attribute<std::string>("names")) result.names = split_lines(*names);
        result.best_value = read_scalar(file_, "/best/value");
        result.violation = read_scalar(file_, "/best/violation");
        result.dimensions = length_of(file_.dataset("/best/position"));
    });
    if (!result.names.empty() && std::ssize(result.names) != result.dimensions)
        refuse("its names do not match its position");
    result.front = read_front(*this, result.dimensions);
    if (has_best_position(result)) {
        each_piece_of_position([&](std::span<const double> piece) {
            result.best_position.insert(result.best_position.end(), piece.begin(), piece.end());
        });
    }
    if (has(constraints_dataset)) {
        const Matrix numbers = matrix(constraints_dataset);
        const auto names =
            split_lines(reading(path_, [&] { return file_.get<std::string>("constraint_names"); }));
        if (numbers.columns != 2 || numbers.rows != std::ssize(names))
            refuse("its constraints do not match their names");
        for (Index row = 0; row < numbers.rows; ++row)
            result.constraints.push_back(
                {names[static_cast<std::size_t>(row)], numbers(row, 0), numbers(row, 1)});
    }
    result.feasible = result.violation == 0 && std::isfinite(result.best_value);
    result.status = status_of_run(result.stop_reason, result.feasible);
    result.output = std::filesystem::absolute(path_);
    return result;
}

void RunFile::each_piece_of_position(const std::function<void(std::span<const double>)>& take) const {
    reading(path_, [&] {
        const hdf5::Dataset position = file_.dataset("/best/position");
        const Index length = length_of(position);
        std::vector<double> piece;
        for (Index first = 0; first < length; first += Result::most_coordinates) {
            piece.resize(static_cast<std::size_t>(least<Index>(Result::most_coordinates, length - first)));
            position.read({{first}, {std::ssize(piece)}}, Element::float64, piece.data());
            take(piece);
        }
    });
}

}  // namespace rookery
