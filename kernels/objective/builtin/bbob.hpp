// On the CPU, one scorer serves all 24 functions, and the table says which is meant. For the GPU,
// bbob::code_of() writes this line with the function and the size as constants.
ROOKERY_FN real objective(Vector x, Table data) { return cpu::bbob_value(x, data); }
