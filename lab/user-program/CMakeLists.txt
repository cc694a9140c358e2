cmake_minimum_required(VERSION 3.21)
project(user C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(${PACKAGE} REQUIRED)
message(STATUS "${PACKAGE} is in ${${PACKAGE}_DIR}")

file(CONFIGURE OUTPUT user.cpp CONTENT "#include <@HEADER@>\nint main() {}\n")
add_executable(user ${CMAKE_BINARY_DIR}/user.cpp)
target_link_libraries(user PRIVATE ${TARGET})
# The program calls nothing, yet the loader must find the library and all that it needs.
target_link_options(user PRIVATE LINKER:--no-as-needed)
