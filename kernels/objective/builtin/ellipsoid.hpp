ROOKERY_FN real term(Window x, Index i, Table) { return real(x.dimensions() - i) * square(x[0]); }
