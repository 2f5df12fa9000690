# Finds the libraries that the engine builds on, and gathers them in the target inline6_dependencies.

find_package(Threads REQUIRED)

# Headers only. fmt is compiled into the engine, xxHash has nothing to link, and ICU, Zydis and Nettle are loaded on
# first use.
find_path(FMT_INCLUDE_DIR fmt/format-inl.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(ICU_INCLUDE_DIR unicode/uvernum.h REQUIRED)
find_path(ZYDIS_INCLUDE_DIR Zydis/Zydis.h REQUIRED)
find_path(NETTLE_INCLUDE_DIR nettle/sha2.h REQUIRED)

find_path(DOUBLE_CONVERSION_INCLUDE_DIR double-conversion/double-conversion.h REQUIRED)
find_library(DOUBLE_CONVERSION_LIBRARY double-conversion REQUIRED)
find_path(GMP_INCLUDE_DIR gmp.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)

add_library(inline6_dependencies INTERFACE)
target_include_directories(
  inline6_dependencies SYSTEM INTERFACE ${FMT_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${ICU_INCLUDE_DIR}
                                        ${DOUBLE_CONVERSION_INCLUDE_DIR} ${GMP_INCLUDE_DIR} ${ZYDIS_INCLUDE_DIR}
                                        ${NETTLE_INCLUDE_DIR})
# The installed package holds no path of this machine: Inline6Config.cmake finds the libraries where it is used.
set(I6_LINKED_LIBRARIES
    $<BUILD_INTERFACE:${DOUBLE_CONVERSION_LIBRARY}> $<INSTALL_INTERFACE:Inline6::double-conversion>
    $<BUILD_INTERFACE:${GMP_LIBRARY}> $<INSTALL_INTERFACE:Inline6::gmp> Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(inline6_dependencies INTERFACE ${I6_LINKED_LIBRARIES})

# Static archives of the same libraries, where the system has them.
set(I6_STATIC_LIBRARIES)
foreach(name double-conversion gmp)
  find_library(I6_ARCHIVE_${name} lib${name}.a)
  if(I6_ARCHIVE_${name})
    list(APPEND I6_STATIC_LIBRARIES ${I6_ARCHIVE_${name}})
  endif()
endforeach()
