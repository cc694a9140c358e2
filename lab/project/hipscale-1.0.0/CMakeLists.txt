cmake_minimum_required(VERSION 3.21)
project(hipscale VERSION 1.0.0 LANGUAGES CXX)
include(GNUInstallDirs)
find_package(hip REQUIRED)

# The kernel calls a function of another file, so this links only with the recipe's -fgpu-rdc.
add_library(hipscale SHARED src/kernel.cpp src/product.cpp)
set_target_properties(hipscale PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(hipscale PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(hipscale PRIVATE hip::device)

install(TARGETS hipscale EXPORT hipscale-config)
install(EXPORT hipscale-config NAMESPACE hipscale:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/hipscale)
install(DIRECTORY include/hipscale TYPE INCLUDE)
