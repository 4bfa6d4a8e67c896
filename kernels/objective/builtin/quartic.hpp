ROOKERY_FN real term(Window x, Index i, Table) { return real(i + 1) * square(square(x[0])); }
