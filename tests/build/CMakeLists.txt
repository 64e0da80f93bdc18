winnow_test(build
    SOURCES cache.cpp diagnostic_counts.cpp diagnostics.cpp flatten.cpp headers.cpp positions.cpp raised_checks.cpp raw_flags.cpp
    USES winnow_test_compilers winnow_test_sandboxed winnow_test_golden)
set_tests_properties(build PROPERTIES LABELS oclgrind)
