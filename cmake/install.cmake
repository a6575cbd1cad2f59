# The installed package and its CPack archive. Both are relocatable and suit any architecture.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir "${CMAKE_INSTALL_DATADIR}/cmake/linkwork")
set(version_file "${CMAKE_CURRENT_BINARY_DIR}/linkwork-config-version.cmake")
write_basic_package_version_file("${version_file}" VERSION ${linkwork_version}
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/linkwork DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES cmake/linkwork-config.cmake cmake/libraries.cmake "${version_file}"
        DESTINATION "${config_dir}")
install(FILES package.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/linkwork")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/linkwork")

# Each target has an export set of its own, since its libraries may be missing where it is used.
list(TRANSFORM linkwork_components PREPEND linkwork_ OUTPUT_VARIABLE optional)
foreach(target IN ITEMS linkwork ${optional})
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT ${target}-targets
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT ${target}-targets NAMESPACE linkwork:: DESTINATION "${config_dir}")
    export(EXPORT ${target}-targets NAMESPACE linkwork::)
  endif()
endforeach()

if(linkwork_top_level)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "linkwork-${PROJECT_VERSION}")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
