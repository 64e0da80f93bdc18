winnow_test(cli SOURCES build.cpp filter.cpp USES nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE WINNOW_BIN_FOLDER="$<TARGET_FILE_DIR:winnow_cli>")
add_dependencies(test_cli winnow_cli)

winnow_script_test(cli_depfile depfile.sh $<TARGET_FILE:winnow_cli>)
