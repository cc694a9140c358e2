cmake_minimum_required(VERSION 3.21)
project(indexed HIP)
add_executable(indexed indexed.hip)
