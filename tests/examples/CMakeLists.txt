# Debian's Python libraries belong to its own interpreter, which need not be first on the PATH.
find_program(BOROUGH_PYTHON python3 HINTS /usr/bin)

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/*.proto)
add_test(NAME ExampleBot.SchemasCompileToPython
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --python_out=. ${schemas})
set_tests_properties(ExampleBot.SchemasCompileToPython PROPERTIES FIXTURES_SETUP python_schemas)

add_test(NAME ExampleBot.PlaysOnARealServer
  COMMAND ${BOROUGH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/example_bot.py
    $<TARGET_FILE:borough-server> $<TARGET_FILE:boroughctl>)
set_tests_properties(ExampleBot.PlaysOnARealServer PROPERTIES
  FIXTURES_REQUIRED python_schemas TIMEOUT 300
  ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}:${PROJECT_SOURCE_DIR}/examples/bot")
