add_executable(residuum-admin main.cpp)
target_link_libraries(residuum-admin PRIVATE residuum_core CLI11::CLI11)
