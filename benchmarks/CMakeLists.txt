# The rivals are built as a judge would build them.
add_executable(bouton_benchmarks by_hand.cpp)
bouton_set_options(bouton_benchmarks)
target_compile_options(bouton_benchmarks PRIVATE -O2)
set_target_properties(bouton_benchmarks PROPERTIES OUTPUT_NAME by_hand)
