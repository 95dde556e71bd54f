borough_tests(proto_tests . USES borough_codec borough_link borough_rule_sets borough_wire)
