fedwarp_test(rules lifecycle-actors)
target_sources(conformance-rules PRIVATE discovery.c federation.c ownership.c reports.c time.c)

fedwarp_test(encodings hla-actors)

fedwarp_test(tables fedwarp-internal ${CMAKE_DL_LIBS})
target_compile_definitions(conformance-tables PRIVATE FEDWARP_LIBRARY="$<TARGET_FILE:fedwarp>")
add_dependencies(conformance-tables fedwarp)
