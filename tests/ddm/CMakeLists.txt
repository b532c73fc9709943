fedwarp_test(index fedwarp-internal)
