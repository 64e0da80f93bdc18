# Somebody else's project: it takes winnow from GIT_URL or else from an installation, and builds the folder EXAMPLE.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

if(GIT_URL)
    # As the manual says, with its first program. MANUAL is the folder of its blocks.
    set(url_of_winnow ${GIT_URL})
    add_executable(app ${MANUAL}/readme.a-program.cpp)
    include(${MANUAL}/install.linking-2.cmake)
else()
    find_package(winnow 0.1 CONFIG REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror)
add_subdirectory(${EXAMPLE} example)
add_custom_target(list_devices ALL COMMAND winnow::command devices)
