// One instance of a bbob function, with the numbers that COCO gives it.
#pragma once

#include <vector>

#include "kernels/core/error.hpp"
#include "kernels/problem/problem.hpp"

namespace rookery::bbob {

struct InstanceId {
    int function;
    Index instance;
    Index dimensions;  ///< There must be at least 2.
};

struct Instance {
    Matrix table;  ///< It holds the cells that Places lays out, cut into rows of one length.
    std::vector<double> optimum_position;
    double optimum;
};

/// Returns the objective that reads such an instance's table. All instances of one function and size share
/// it.
ObjectiveCode code_of(const InstanceId& id);

/// Returns an upper bound on the memory that making and holding an instance takes. It cannot overflow.
double bytes_to_make(const InstanceId& id);

Instance make_instance(const InstanceId& id, const StopCheck& check_stop);

}  // namespace rookery::bbob
