borough_library(borough_offline offline PRIVATELY borough_classic Boost::json fmt::fmt)

add_executable(borough-server main.cpp)
target_link_libraries(borough-server PRIVATE borough_offline CLI11::CLI11)
