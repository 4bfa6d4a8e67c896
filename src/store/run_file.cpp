#include "src/store/run_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cmath>
#include <fstream>

#include "kernels/core/error.hpp"

namespace rookery {
namespace {

/// Calls visit(name, field) on each part of a result that is an attribute of the root.
template <class SomeResult, class Visit>
void each_attribute(SomeResult& result, Visit visit) {
    visit("iterations", result.iterations);
    visit("evaluations", result.evaluations);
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

void write_attributes(const Snapshot& snapshot, hdf5::File& file) {
    file.set("format_version", format_version);
    file.set("config", snapshot.config);
    file.set("build", snapshot.build);
    file.set("hardware", snapshot.hardware);
    each_attribute(snapshot.result,
                   [&]<class T>(const char* name, const T& field) { file.set<Stored<T>>(name, field); });
    if (snapshot.result.error) file.set("error", *snapshot.result.error);
}

template <class Read>
auto reading(const std::filesystem::path& path, Read read) {
    try {
        return read();
    } catch (const hdf5::Failure& failure) {
        throw InputError(
            fmt::format("{} is damaged or is not a Rookery file: {}", path.string(), failure.what()));
    }
}

hdf5::File open_checked(const std::filesystem::path& path) {
    if (!std::ifstream(path))
        throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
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

std::optional<std::string> write_run(const Snapshot& snapshot, const mpi::Ranks& ranks, OutputFile* output) {
    std::optional<hdf5::File> file;
    std::string failure;
    const auto attempt = [&](const std::function<void()>& step) {
        if (!ranks.is_root() || !failure.empty()) return;
        try {
            step();
        } catch (const std::exception& error) {
            failure = fmt::format("cannot write {}: {}", output->path().string(), error.what());
        }
    };

    attempt([&] { write_attributes(snapshot, file.emplace(hdf5::File::create(output->draft()))); });
    for (const SharedArray& array : snapshot.arrays) {
        write_shared(array, ranks, [&](const auto& step) { attempt([&] { step(*file); }); });
    }
    attempt([&] {
        file->close();
        output->publish();
    });
    if (!failure.empty()) {
        file.reset();
        output->discard_draft();
    }
    ranks.broadcast(failure);
    return failure.empty() ? std::nullopt : std::optional(failure);
}

RunFile::RunFile(const std::filesystem::path& path) : path_(path), file_(open_checked(path)) {}

std::string RunFile::config() const {
    return reading(path_, [&] { return file_.get<std::string>("config"); });
}

Result RunFile::result() const {
    Result result;
    reading(path_, [&] {
        each_attribute(result, [&]<class T>(const char* name, T& field) {
            field = static_cast<T>(file_.get<Stored<T>>(name));
        });
        if (file_.has_attribute("error")) result.error = file_.get<double>("error");
        result.best_value = read_scalar(file_, "/best/value");
        result.violation = read_scalar(file_, "/best/violation");
        result.dimensions = length_of(file_.dataset("/best/position"));
    });
    if (result.dimensions <= Result::most_coordinates) {
        each_piece_of_position([&](std::span<const double> piece) {
            result.best_position.insert(result.best_position.end(), piece.begin(), piece.end());
        });
    }
    result.feasible = result.violation == 0 && std::isfinite(result.best_value);
    result.status = status_of(result);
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

Status status_of(const Result& result) {
    if (result.stop_reason == "signal" || result.stop_reason == "job_seconds") return Status::interrupted;
    return result.feasible ? Status::done : Status::no_feasible_point;
}

}  // namespace rookery
