borough_tests(hosting_tests . USES Boost::json RUNS borough-server boroughctl)

function(deployment_test name check)
  add_test(NAME Deployment.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/deployment ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${check})
  set_tests_properties(Deployment.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()
deployment_test(ClientsCheckASignedCertificateAndLinksOutliveItsRenewal certificate)
deployment_test(PlayersGetInThroughNginx nginx)
deployment_test(PlayersGetInThroughCaddy caddy)
deployment_test(TheDashboardAndAlertsNameOnlyMetricsThatExist monitoring)
deployment_test(BashCompletesCommandsOptionsAndChoices completion)
