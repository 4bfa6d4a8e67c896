ROOKERY_FN real objective(Vector x, Table) {
    real running = 0;
    real sum = 0;
    for (Index i = 0; i < x.size(); ++i) {
        running += x[i];
        sum += fabs(running);
    }
    return 1 / (real(1e-5) + sum);
}
