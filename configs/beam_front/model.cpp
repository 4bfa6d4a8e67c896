// A welded steel cantilever that carries 6000 lb at 14 in. A stiffer beam costs more (Deb, Pratap and Moitra
// 2000). Lengths are in inches, and stresses in psi.
ROOKERY_FN void objectives(Vector x, Table, Values& f, Constraints& c) {
    const real weld = x[0], length = x[1], height = x[2], width = x[3];
    const real load = 6000, span = 14;

    const real direct = load / (sqrt(real(2)) * weld * length);
    const real radius = sqrt(square(length) + square(weld + height)) / 2;
    const real polar = sqrt(real(2)) * weld * length * (square(length) / 12 + square(weld + height) / 4);
    const real twist = load * (span + length / 2) * radius / polar;
    const real shear = sqrt(square(direct) + direct * twist * length / radius + square(twist));

    c.at_most(shear, 13600, "shear");
    c.at_most(6 * load * span / (width * square(height)), 30000, "bending");
    c.at_least(real(64746.022) * (1 - real(0.0282346) * height) * height * width * square(width), load,
               "buckling");
    c.at_most(weld, width, "weld");
    f[0] = real(1.10471) * square(weld) * length + real(0.04811) * height * width * (span + length);
    f[1] = real(2.1952) / (width * height * square(height));
}
