// A term may feed several folds at once. Its return type names them, and finish() makes one value of them.
ROOKERY_FN Fold<Sum, Product> term(Window x, Index i, Table) {
    return {square(x[0]), cos(x[0] / sqrt(real(i + 1)))};
}

ROOKERY_FN real finish(Fold<Sum, Product> total, Index, Table) { return total[0] / 4000 + (1 - total[1]); }
