#include "src/store/saved_front.hpp"

#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr const char* front_positions_path = "/front/position";
constexpr const char* front_values_path = "/front/value";
constexpr const char* front_reference_path = "/front/reference";

}  // namespace

void write_front_names(const Front& front, hdf5::File& file) {
    file.set("objectives", joined_lines(front.objectives));
    file.set("goals", joined_lines(front.goals));
}

void write_front(const Front& front, const mpi::Communicator& ranks, const OnRoot& on_root) {
    if (!front.positions.empty())
        write_array(common_rows(front_positions_path, ranks, front.positions), ranks, on_root);
    if (!front.values.empty())
        write_array(common_rows(front_values_path, ranks, front.values), ranks, on_root);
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
    if (file.has(front_positions_path)) front.positions = file.rows(front_positions_path, dimensions);
    if (file.has(front_values_path)) front.values = file.rows(front_values_path, objectives);
    if (file.has(front_reference_path)) front.reference = file.list<double>(front_reference_path, objectives);
    if (front.goals.size() != front.objectives.size() || front.positions.size() != front.values.size())
        file.refuse("the parts of its front do not match");
    return front;
}

}  // namespace rookery
