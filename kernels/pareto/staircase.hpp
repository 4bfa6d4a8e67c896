#pragma once

#include <cmath>
#include <iterator>
#include <map>

namespace rookery::pareto {

/// Points in a plane, of which none dominates another.
class Staircase {
  public:
    /// Returns whether some point is no greater in both coordinates.
    bool covers(double x, double y) const { return height_before(steps_.upper_bound(x), HUGE_VAL) <= y; }

    /// Adds a point that is not covered, and removes those that it covers. Returns the area that it adds
    /// below the corner (0, 0).
    double add(double x, double y) {
        auto next = steps_.lower_bound(x);
        double height = height_before(next, 0);
        double left = x;
        double area = 0;
        for (; next != steps_.end() && next->second >= y; next = steps_.erase(next)) {
            area += (next->first - left) * (height - y);
            left = next->first;
            height = next->second;
        }
        area += ((next == steps_.end() ? 0 : next->first) - left) * (height - y);
        steps_.emplace_hint(next, x, y);
        return area;
    }

  private:
    double height_before(std::map<double, double>::const_iterator step, double otherwise) const {
        return step == steps_.begin() ? otherwise : std::prev(step)->second;
    }

    std::map<double, double> steps_;
};

}  // namespace rookery::pareto
