constexpr int reach = 1;

ROOKERY_FN real term(Window x, Index, Table) { return 100 * square(x[1] - square(x[0])) + square(1 - x[0]); }
