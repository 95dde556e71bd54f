find_package(Qt6 REQUIRED COMPONENTS Test)

set(players ${PROJECT_SOURCE_DIR}/tests/client/desktop/window)
add_executable(window-bench main.cpp ${players}/fixture.cpp ${players}/player.cpp)
borough_expose(window-bench PRIVATE ${players})
target_link_libraries(window-bench PRIVATE borough_app borough_formats borough_test_support Qt6::Test)
target_compile_options(window-bench PRIVATE -O0)
