find_package(Qt6 REQUIRED COMPONENTS Test)

borough_tests(desktop_tests window
  USES borough_app borough_formats Qt6::Test RUNS borough borough-server)
borough_tests(view_tests view USES borough_view borough_build)
