borough_tests(e2e_tests . USES Boost::json borough_host borough_session borough_wire RUNS borough-server boroughctl)
