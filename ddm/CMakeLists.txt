fedwarp_layer(ddm SOURCES index.c search.c tree.c)
