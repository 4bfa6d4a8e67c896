ROOKERY_FN real term(Window x, Index, Table) { return square(x[0]); }
