add_executable(test_actor actor.cpp lifetime_scenes.cpp)
target_link_libraries(test_actor PRIVATE winnow Threads::Threads)
add_executable(test_subject subject.cpp)
target_link_libraries(test_subject PRIVATE winnow)

winnow_test(processes SOURCES cached.cpp processes.cpp USES winnow winnow_test_sandboxed)
add_dependencies(test_processes test_actor test_subject)
