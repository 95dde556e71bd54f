# What "cmake --install" installs, and the two Debian packages that "cpack" makes of it.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(manuals ${PROJECT_BINARY_DIR}/manuals)
file(MAKE_DIRECTORY ${manuals})
add_custom_target(manuals ALL)

# With the manual page and the shell completions that the program prints of itself.
function(borough_install_program program component)
  set(generate ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen $<TARGET_FILE:${program}> --generate)
  set(files ${program}.6.gz ${program} _${program} ${program}.fish)
  set(directories ${CMAKE_INSTALL_MANDIR}/man6 ${share}/bash-completion/completions
                  ${share}/zsh/vendor-completions ${share}/fish/vendor_completions.d)
  list(TRANSFORM files PREPEND ${manuals}/)
  add_custom_command(
    OUTPUT ${files}
    COMMAND ${generate} man > ${program}.6
    COMMAND gzip --force --no-name --best ${program}.6
    COMMAND ${generate} bash > ${program}
    COMMAND ${generate} zsh > _${program}
    COMMAND ${generate} fish > ${program}.fish
    WORKING_DIRECTORY ${manuals}
    DEPENDS ${program})
  add_custom_target(${program}_manuals DEPENDS ${files})
  add_dependencies(manuals ${program}_manuals)

  install(TARGETS ${program} COMPONENT ${component})
  foreach(file directory IN ZIP_LISTS files directories)
    install(FILES ${file} DESTINATION ${directory} COMPONENT ${component})
  endforeach()
endfunction()

# Left to find them, CPack would give a lone component the name of the whole.
set(CPACK_COMPONENTS_ALL server)
borough_install_program(borough-server server)
borough_install_program(boroughctl server)
install(FILES deploy/systemd/borough.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES deploy/borough.toml DESTINATION ${share}/borough COMPONENT server)
install(FILES README.md CHANGELOG.md DESTINATION ${share}/doc/borough COMPONENT server)
install(DIRECTORY deploy docs examples DESTINATION ${share}/doc/borough COMPONENT server
  PATTERN .* EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN proto EXCLUDE)
file(GLOB schemas proto/*.proto)
install(FILES ${schemas} DESTINATION ${share}/doc/borough/proto COMPONENT server)

if(BOROUGH_DESKTOP)
  list(APPEND CPACK_COMPONENTS_ALL client)
  borough_install_program(borough client)
  install(FILES deploy/desktop/borough.desktop DESTINATION ${share}/applications COMPONENT client)
  install(FILES deploy/desktop/borough.xml DESTINATION ${share}/mime/packages COMPONENT client)
  install(FILES client/desktop/ui/resources/borough.svg
    DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT Borough)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer city simulation")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME borough-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, and boroughctl to run its cities. It needs no display.")
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS ca-certificates)
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA deploy/debian/*)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME borough)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The desktop client: build a city, alone or with friends.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS
  "borough-server (= ${PROJECT_VERSION}), ca-certificates, fonts-inter, qt6-qpa-plugins")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-wqy-microhei, qt6-wayland")
include(CPack)
