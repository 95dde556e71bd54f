add_executable(client-bench main.cpp)
target_link_libraries(client-bench PRIVATE borough_view borough_rule_sets CLI11::CLI11 fmt::fmt)
