# A project of three languages, as hipBLASLt is.
cmake_minimum_required(VERSION 3.21)
project(mixed C CXX Fortran)
find_package(hip REQUIRED)

add_library(in_c SHARED part.c)
target_compile_options(in_c PRIVATE -Werror)
add_library(in_fortran SHARED part.f90)

set_source_files_properties(floor.hip PROPERTIES LANGUAGE CXX)
add_executable(program floor.hip)
target_compile_options(program PRIVATE -Werror)
target_link_options(program PRIVATE -Werror)
target_link_libraries(program PRIVATE hip::device in_c)
