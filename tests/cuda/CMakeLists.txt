winnow_test(cuda SOURCES nvrtc.cpp scanners.cpp toolkit.cpp USES winnow_test_compilers winnow_test_sandboxed)
