// cos(2 pi x) is written as 1 - 2 sin^2(pi x), so that the minimum is exactly 0.
ROOKERY_FN Fold<Sum, Sum> term(Window x, Index, Table) { return {square(x[0]), square(sinpi(x[0]))}; }

ROOKERY_FN real finish(Fold<Sum, Sum> total, Index dimensions, Table) {
    const real n = real(dimensions);
    return 20 * (1 - exp(real(-0.2) * sqrt(total[0] / n))) + exp(real(1)) * (1 - exp(-2 * total[1] / n));
}
