winnow_test(log
    SOURCES diagnostic_counts.cpp drafts.cpp grammars.cpp journal.cpp kinds.cpp promises.cpp properties.cpp
            rendering.cpp rule_files.cpp saved.cpp text_source.cpp
    USES winnow_log winnow_os PkgConfig::re2)
target_compile_definitions(test_log PRIVATE WINNOW_RULES_FOLDER="${PROJECT_SOURCE_DIR}/rules"
    WINNOW_GOLDEN_FOLDER="${PROJECT_SOURCE_DIR}/tests/support/golden")
