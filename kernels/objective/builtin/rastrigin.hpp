// 10 - 10 cos(2 pi x) is written as 20 sin^2(pi x), which keeps its digits near the minimum.
ROOKERY_FN real term(Window x, Index, Table) { return fma(real(20), square(sinpi(x[0])), square(x[0])); }
