// On the CPU, one scorer serves all these functions, and the table says which is meant. For the GPU,
// tradeoffs::code_of() writes this line with the function as a constant.
ROOKERY_FN void objectives(Vector x, Table data, Values& f) { cpu::write_tradeoff_values(x, data, f); }
