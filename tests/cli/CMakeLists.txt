fedwarp_test(bad_input test-command)
fedwarp_test(ranks test-command)
fedwarp_test(usage test-command)
