borough_tests(world_tests world USES borough_world)
