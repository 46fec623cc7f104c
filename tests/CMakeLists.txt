file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_tests})
target_link_libraries(unit_tests PRIVATE kvlab_engine Catch2::Catch2WithMain)

add_executable(run_script native/run_script.cpp)
target_link_libraries(run_script PRIVATE kvlab_engine)

add_executable(fuzz_parser parsers/fuzz_parser.cpp)
target_link_libraries(fuzz_parser PRIVATE kvlab_engine)
target_compile_options(fuzz_parser PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_parser PRIVATE -fsanitize=fuzzer)
