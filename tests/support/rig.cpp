#include "tests/support/rig.hpp"

#include <fstream>
#include <iterator>
#include <sstream>

#include "kernels/system/digest.hpp"
#include "src/driver/evaluation.hpp"

namespace rookery::test {
namespace {

template <class T>
std::vector<double> widened(const DistributedArray& array) {
    std::vector<T> stored(static_cast<std::size_t>(array.mine.size()));
    array.get(array.mine, reinterpret_cast<std::byte*>(stored.data()));
    return {stored.begin(), stored.end()};
}

void add_datasets(const std::vector<DistributedArray>& arrays, Datasets& datasets) {
    for (const DistributedArray& array : arrays) {
        const auto read = array.element == Element::float32   ? widened<float>
                          : array.element == Element::float64 ? widened<double>
                          : array.element == Element::int64   ? widened<Index>
                                                              : widened<Word32>;
        datasets[array.path] = read(array);
    }
}

}  // namespace

std::filesystem::path source_folder() {
    const char* moved = std::getenv("ROOKERY_SOURCE_DIR");
    return moved != nullptr ? moved : ROOKERY_SOURCE_DIR;
}

Entries entries_of(const std::string& settings) {
    std::istringstream words(settings);
    std::string example;
    if (settings.find(".toml") < settings.find(' ')) words >> example;
    std::vector<std::string> overrides{std::istream_iterator<std::string>(words), {}};
    for (std::string& word : overrides) {
        for (const char* folder : {"=configs/", "=tests/"}) {
            if (const std::size_t at = word.find(folder); at < word.size())
                word.insert(at + 1, source_folder() / "");
        }
    }
    return gather_entries(example.empty() ? "" : source_folder() / example, overrides);
}

Config config_of(const std::string& settings) { return resolve(entries_of(settings)); }

Datasets run_to_end(const std::string& settings) {
    const RunContext context(mpi::serial_communicator(), true);
    const LoadedRun run(entries_of(settings), {}, context);
    Solver solver(run.config, run.hardware);
    while (solver.step()) {
    }
    Datasets datasets;
    add_datasets(solver.snapshot(true), datasets);
    datasets.erase("/history/seconds");
    return datasets;
}

testing::AssertionResult same_numbers(const Datasets& a, const Datasets& b) {
    if (a.size() != b.size()) return testing::AssertionFailure() << "the datasets are not the same ones";
    for (const auto& [path, numbers] : a) {
        const auto [mine, theirs] = std::ranges::mismatch(numbers, b.at(path));
        if (numbers.size() != b.at(path).size())
            return testing::AssertionFailure() << path << " differs in size";
        if (mine != numbers.end()) {
            return testing::AssertionFailure() << path << '[' << mine - numbers.begin() << "] is " << *mine
                                               << " and " << *theirs << ", apart by " << *mine - *theirs;
        }
    }
    return testing::AssertionSuccess();
}

std::string digest_of(const Datasets& datasets) {
    Digest digest;
    for (const auto& [path, numbers] : datasets)
        digest.add(path).add(
            {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
    return digest.hex();
}

double value_at(const std::string& settings, const std::vector<double>& point) {
    return evaluate(
               entries_of(settings + " problem.dimensions=" + std::to_string(point.size())),
               [&](const Problem& problem) {
                   return Matrix{1, problem.dimensions, point};
               },
               RunContext(mpi::serial_communicator(), true))
        .values.front();
}

bool has_gpu() { return !cuda::find_gpus().gpus.empty(); }

std::string complaint(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(no error)";
}

std::filesystem::path Scratch::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

}  // namespace rookery::test
