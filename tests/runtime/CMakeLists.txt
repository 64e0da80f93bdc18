winnow_test(runtime
    SOURCES allocations.cpp conversions.cpp file_lock.cpp ranks.cpp selector.cpp
    USES winnow_runtime winnow_test_sandboxed)
target_link_options(test_runtime PRIVATE LINKER:--wrap=_Znwm,--wrap=fcntl)
