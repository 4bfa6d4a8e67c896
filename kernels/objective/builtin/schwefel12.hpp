ROOKERY_FN real objective(Vector x, Table) {
    real running = 0;
    real sum = 0;
    for (Index i = 0; i < x.size(); ++i) {
        running += x[i];
        sum += square(running);
    }
    return sum;
}
