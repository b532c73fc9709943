fedwarp_test(rules hla-actors)
target_sources(conformance-rules PRIVATE discovery.c federation.c ownership.c reports.c time.c)

fedwarp_test(encodings hla-actors)
