find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg Widgets)
find_package(OpenAL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET libwebp libwebpmux)

borough_library(borough_art art USES borough_city)
borough_library(borough_view view USES borough_art borough_city Qt6::Gui PRIVATELY Threads::Threads)
# It touches every pixel, so a build that left it unoptimised could not be played or tested.
target_compile_options(borough_view PRIVATE -O3 -fno-math-errno -fno-trapping-math)

set(CMAKE_AUTOMOC ON)
borough_library(borough_ui ui
  USES borough_city Qt6::Widgets PRIVATELY borough_formats OpenAL::OpenAL Qt6::Svg Threads::Threads)
qt_add_resources(borough_ui theme PREFIX / BASE ui/resources
  FILES ui/resources/borough.svg ui/resources/chevron.svg ui/resources/theme.qss)
borough_library(borough_panels panels USES borough_ui PRIVATELY borough_session)
borough_library(borough_game game USES borough_build borough_panels borough_session borough_view
  PRIVATELY borough_formats PkgConfig::WebP)
borough_library(borough_app app USES borough_game PRIVATELY borough_formats)
set(CMAKE_AUTOMOC OFF)

add_executable(borough app/main.cpp)
target_link_libraries(borough PRIVATE borough_app borough_usage)
target_compile_definitions(borough PRIVATE BOROUGH_VERSION="${PROJECT_VERSION}")
