# What `cmake --install` installs, and the Debian package of the same.

include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Inline6)

if(I6_BUILD_SHELL)
  install(TARGETS i6)
endif()
install(TARGETS inline6 inline6_shared EXPORT Inline6Targets)
install(DIRECTORY include/i6 TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md SECURITY.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/inline6)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/inline6)

install(EXPORT Inline6Targets NAMESPACE Inline6:: DESTINATION ${package_directory})
write_basic_package_version_file(Inline6ConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/Inline6Config.cmake ${CMAKE_CURRENT_BINARY_DIR}/Inline6ConfigVersion.cmake
        DESTINATION ${package_directory})

# Its paths are relative, so that it holds for any prefix.
file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/inline6.pc.in inline6.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/inline6.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME inline6)
set(CPACK_PACKAGE_CONTACT "The Inline6 authors")
set(CPACK_PACKAGE_DESCRIPTION "The shell i6, the static and shared libraries, and their C++ and C headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The first two are for linking statically. The others are loaded on first use.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libdouble-conversion-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libicu-dev, libedit2, libnettle8")
include(CPack)
