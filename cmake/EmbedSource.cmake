# winnow_embed_source(<target> <function> FILES <file> [<file>] [HEADERS <file>...] [BASE_DIR <folder>]
#                     [CHECK [<flag>...]])
#
# Compiles kernel files into <target>, where `winnow::Source <function>()` returns them. The function `app::blur` is
# declared in "app/blur.hpp". Call it in the folder that declares <target>.
#
# FILES     One .cl or .cu file, or one of each as variants.
# HEADERS   Every header of your own that they include.
# BASE_DIR  Holds all of them; by default the current source folder. Relative paths start there, it serves as the
#           include folder, and diagnostics name files by their path from it.
# CHECK     Makes `winnow build <flag>...` part of the build. It sees the embedded files alone, so it also finds a
#           header that HEADERS lacks.
function(winnow_embed_source target function)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "BASE_DIR" "FILES;HEADERS;CHECK")
    set(call "winnow_embed_source(${target} ${function})")
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${call}: '${arg_UNPARSED_ARGUMENTS}' must follow FILES, HEADERS or CHECK")
    endif()
    if(NOT function MATCHES "^([A-Za-z_][A-Za-z_0-9]*::)*[A-Za-z_][A-Za-z_0-9]*$")
        message(FATAL_ERROR "${call}: '${function}' must be the name of a C++ function, such as app::blur")
    endif()

    get_filename_component(base "${arg_BASE_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
    _winnow_names_in(files "${call}" "${base}" ${arg_FILES})
    _winnow_names_in(headers "${call}" "${base}" ${arg_HEADERS})
    set(opencl "")
    set(cuda "")
    foreach(name IN LISTS files)
        string(TOLOWER "${name}" lower_name)
        if(lower_name MATCHES "\\.o?cl$" AND opencl STREQUAL "")
            set(opencl "${name}")
        elseif(lower_name MATCHES "\\.cu$" AND cuda STREQUAL "")
            set(cuda "${name}")
        else()
            message(FATAL_ERROR "${call}: FILES takes one .cl file and one .cu file at most: list '${name}' in HEADERS")
        endif()
    endforeach()
    if(files STREQUAL "")
        message(FATAL_ERROR "${call}: FILES must name a .cl or a .cu file")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/winnow_embedded/${target}")
    string(REPLACE "::" "/" stem "${function}")
    _winnow_declare("${folder}/include/${stem}.hpp" ${function})
    target_include_directories(${target} PRIVATE "${folder}/include")

    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedSourceStep.cmake")
    set(inputs ${files} ${headers})
    list(TRANSFORM inputs PREPEND "${base}/")
    set(output "${folder}/${stem}.cpp")
    set(copies "${folder}/${stem}.files")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DCOPIES=${copies}" "-DFUNCTION=${function}" "-DBASE=${base}"
                "-DOPENCL=${opencl}" "-DCUDA=${cuda}" "-DHEADERS=${headers}" -P "${script}"
        DEPENDS ${inputs} "${script}"
        COMMENT "Embedding ${function}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    set_source_files_properties("${output}" TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

    if(DEFINED arg_CHECK OR "CHECK" IN_LIST arg_KEYWORDS_MISSING_VALUES)
        set(stamp "${folder}/${stem}.checked")
        file(MAKE_DIRECTORY "${copies}")
        add_custom_command(OUTPUT "${stamp}"
            COMMAND winnow::command build ${files} -I . ${arg_CHECK}
            COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
            WORKING_DIRECTORY "${copies}"
            DEPENDS "${output}" winnow::command
            COMMENT "Checking ${function}"
            VERBATIM)
        target_sources(${target} PRIVATE "${stamp}")
    endif()
endfunction()

# Sets <result> to the path of each further argument from <base>.
function(_winnow_names_in result call base)
    set(names "")
    foreach(path IN LISTS ARGN)
        get_filename_component(absolute "${path}" ABSOLUTE BASE_DIR "${base}")
        file(RELATIVE_PATH name "${base}" "${absolute}")
        if(name MATCHES "^\\.\\./")
            message(FATAL_ERROR "${call}: '${path}' is outside '${base}': set BASE_DIR to a folder that holds it")
        endif()
        list(APPEND names "${name}")
    endforeach()
    set(${result} "${names}" PARENT_SCOPE)
endfunction()

# The header is written now rather than in the build, so that editors and linters find it.
function(_winnow_declare header function)
    set(declaration "winnow::Source ${function}();")
    if(function MATCHES "^(.+)::(.+)$")
        set(declaration "namespace ${CMAKE_MATCH_1} {\nwinnow::Source ${CMAKE_MATCH_2}();\n}")
    endif()
    file(CONFIGURE OUTPUT "${header}" CONTENT "#pragma once\n\n#include <winnow/source.hpp>\n\n${declaration}\n")
endfunction()
