find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets)

borough_library(borough_art art USES borough_world)
borough_library(borough_view view USES borough_art borough_city Qt6::Gui PRIVATELY Threads::Threads)
# It touches every pixel, so a build that left it unoptimised could not be played or tested.
target_compile_options(borough_view PRIVATE -O2 -ftree-vectorize -fno-math-errno -fno-trapping-math)
