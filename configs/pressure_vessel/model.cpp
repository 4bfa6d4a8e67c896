// The cost of a cylinder with hemispherical ends. Its plates come in whole steps of `plate`.
ROOKERY_FN real objective(Vector x, Table) {
    const real shell = plate * x[0];
    const real head = plate * x[1];
    const real radius = x[2];
    const real length = x[3];
    return 0.6224 * shell * radius * length + 1.7781 * head * square(radius) +
           3.1661 * square(shell) * length + 19.84 * square(shell) * radius;
}

// Each shortfall is scaled to about 1, so that none drowns the others.
ROOKERY_FN real violation(Vector x, Table) {
    const real radius = x[2];
    const real held = pi * square(radius) * (x[3] + 4 * radius / 3);
    return fmax(0, 0.0193 * radius - plate * x[0]) + fmax(0, 0.00954 * radius - plate * x[1]) +
           fmax(0, 1 - held / volume);
}
