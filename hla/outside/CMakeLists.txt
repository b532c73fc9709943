target_sources(hla PRIVATE names.c seats.c)
