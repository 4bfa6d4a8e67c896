ROOKERY_FN real term(Window x, Index, Table) { return -x[0] * sin(sqrt(fabs(x[0]))); }
