target_sources(hla PRIVATE arguments.c bulletin.c calls.c counts.c declared.c documents.c federate_object.c
  federation_object.c instances.c management.c orders.c polls.c proxies.c requests.c service_names.c witness.c)
target_compile_definitions(hla PRIVATE FEDWARP_VERSION="${PROJECT_VERSION}")
