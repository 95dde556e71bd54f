borough_tests(server_tests . USES borough_cluster borough_host borough_net borough_rule_sets fmt::fmt RUNS borough-server)
