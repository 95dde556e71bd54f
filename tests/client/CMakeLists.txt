add_subdirectory(session)
if(BOROUGH_DESKTOP)
  add_subdirectory(desktop)
endif()
