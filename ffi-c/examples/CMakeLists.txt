# Builds the examples against the installed library:
#   cmake -S ffi-c/examples -B build -DCMAKE_PREFIX_PATH="$HOME/.local" && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(mice_examples C)

find_package(mice_solver 0.1 REQUIRED)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE mice_solver::mice_solver)

add_executable(jugs jugs.c)
target_link_libraries(jugs PRIVATE mice_solver::static)
