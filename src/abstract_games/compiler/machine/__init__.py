"""The back end that makes machine code, with LLVM and Numba. It needs the extra ``fast``."""
