// As 3^k is odd, cos(2 pi 3^k (x + 1/2)) - cos(pi 3^k) is 2 sin^2(pi 3^k x).
ROOKERY_FN real term(Window x, Index, Table) {
    real sum = 0;
    real weight = 2;
    real frequency = 1;
    ROOKERY_UNROLL
    for (int k = 0; k <= 20; ++k) {
        sum = fma(weight, square(sinpi(frequency * x[0])), sum);
        weight /= 2;
        frequency *= 3;
    }
    return sum;
}
