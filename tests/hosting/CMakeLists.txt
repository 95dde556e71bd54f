borough_tests(hosting_tests . USES Boost::json RUNS borough-server)
