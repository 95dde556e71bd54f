borough_tests(session_tests . USES borough_codec borough_session borough_wire)
