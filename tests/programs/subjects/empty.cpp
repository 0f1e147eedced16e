// A library needs one source file of its own.
