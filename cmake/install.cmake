# The installed package and its CPack archive. Both are relocatable and suit any architecture.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir "${CMAKE_INSTALL_DATADIR}/cmake/linkwork")
write_basic_package_version_file(linkwork-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/linkwork DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS linkwork EXPORT linkwork-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT linkwork-targets NAMESPACE linkwork:: DESTINATION "${config_dir}")
install(FILES cmake/linkwork-config.cmake "${PROJECT_BINARY_DIR}/linkwork-config-version.cmake"
        DESTINATION "${config_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "linkwork-${PROJECT_VERSION}")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build/")
include(CPack)
