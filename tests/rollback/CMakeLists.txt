fedwarp_test(heap fedwarp-internal)
fedwarp_test(table fedwarp-internal)
