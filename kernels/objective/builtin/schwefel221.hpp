ROOKERY_FN Fold<Max> term(Window x, Index, Table) { return fabs(x[0]); }
