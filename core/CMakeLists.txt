borough_library(borough_world world)
borough_library(borough_city city USES borough_world PRIVATELY fmt::fmt)
