borough_tests(world_tests world USES borough_world)
borough_tests(build_tests build USES borough_build)
borough_tests(formats_tests formats USES borough_formats fmt::fmt ZLIB::ZLIB)
borough_tests(classic_tests classic USES borough_classic)
