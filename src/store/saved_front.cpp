#include "src/store/saved_front.hpp"

#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* front_positions_path = "/front/position";
constexpr const char* front_values_path = "/front/value";
constexpr const char* front_reference_path = "/front/reference";

using Rows = std::vector<std::vector<double>>;

void write_rows(const char* path, const Rows& rows, const mpi::Communicator& ranks, const OnRoot& on_root) {
    if (rows.empty()) return;
    Matrix matrix{std::ssize(rows), std::ssize(rows.front()), {}};
    for (const std::vector<double>& row : rows)
        matrix.cells.insert(matrix.cells.end(), row.begin(), row.end());
    write_array(array_of(path, matrix, ranks), ranks, on_root);
}

Rows read_rows(const RunFile& file, const std::string& path, Index columns) {
    if (!file.has(path)) return {};
    const Matrix matrix = file.matrix(path);
    if (matrix.columns != columns) file.refuse(path + " has the wrong shape");
    Rows rows;
    for (Index row = 0; row < matrix.rows; ++row)
        rows.emplace_back(matrix.row(row).begin(), matrix.row(row).end());
    return rows;
}

}  // namespace

void write_front_names(const Front& front, hdf5::File& file) {
    file.set("objectives", joined_lines(front.objectives));
    file.set("goals", joined_lines(front.goals));
}

void write_front(const Front& front, const mpi::Communicator& ranks, const OnRoot& on_root) {
    write_rows(front_positions_path, front.positions, ranks, on_root);
    write_rows(front_values_path, front.values, ranks, on_root);
    if (!front.reference.empty())
        write_array(DistributedArray::common(front_reference_path, ranks, front.reference), ranks, on_root);
}

std::optional<Front> read_front(const RunFile& file, Index dimensions) {
    const auto names = file.attribute<std::string>("objectives");
    if (!names) return std::nullopt;
    Front front;
    front.objectives = split_lines(*names);
    front.goals = split_lines(file.attribute<std::string>("goals").value_or(""));
    const Index objectives = std::ssize(front.objectives);
    front.positions = read_rows(file, front_positions_path, dimensions);
    front.values = read_rows(file, front_values_path, objectives);
    if (file.has(front_reference_path)) front.reference = file.list<double>(front_reference_path, objectives);
    if (front.goals.size() != front.objectives.size() || front.positions.size() != front.values.size())
        file.refuse("the parts of its front do not match");
    return front;
}

}  // namespace rookery
