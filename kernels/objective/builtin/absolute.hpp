ROOKERY_FN real term(Window x, Index, Table) { return fabs(x[0]); }
