fedwarp_layer(rollback SOURCES address_plan.c heap.c journal.c snapshot.c table.c)
