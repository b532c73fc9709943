target_sources(hla PRIVATE baggage.c connection.c everywhere.c executions.c modules.c parcels.c reports.c sets.c)
