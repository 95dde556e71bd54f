borough_tests(server_tests . USES borough_host borough_net borough_rule_sets RUNS borough-server)
