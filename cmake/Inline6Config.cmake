# Defines Inline6::inline6, the static library, and Inline6::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/Inline6Targets.cmake)
