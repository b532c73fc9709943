/* Chosen names. */
#include "tests/hla/script.h"

#define NOT_RESERVED " = ObjectInstanceNameNotReserved"
#define IN_USE " = ObjectInstanceNameInUse"

TEST(a_name_must_be_reserved_and_reaches_early_and_late_subscribers)
{
    PLAY("A start: publish Top a; reserve $HLAx = IllegalName; reserve $ = IllegalName; reserve many $ = "
         "NameSetWasEmpty; "
         "reserve many $L,HLA = IllegalName; reserve $K; register Top $K" NOT_RESERVED "; release $K" NOT_RESERVED "\n"
         "A won: register Top $K; register Top $K" IN_USE "; register Top; tar 2\nA grant: divest A1 privilege\n"
         "B start: subscribe Top a; reserve $K\nC start: tar 1\nC grant: subscribe Top a\n"
         "D start: tar 3\nD grant: subscribe Top a",
         "A: won $K; grant 2\nB: discover A1 Top $K; discover A2 Top; lost $K\n"
         "C: grant 1; discover A1 Top $K; discover A2 Top\nD: grant 3; discover A2 Top; discover A1 Top $K\n",
         .time_types = ONLY_INT64);
}

TEST(several_names_are_won_and_lost_apart_and_released_together)
{
    PLAY("A start: reserve $L\nA won: tar 2\nA grant: resign\n"
         "B start: tar 1\nB grant 1: reserve many $M,L,K\nB lost: release many $K,L" NOT_RESERVED "; tar 3\n"
         "B grant 3: release many $K,M,K; reserve many $L,M",
         "A: won $L; grant 2\nB: grant 1; won many $K,M; lost many $L; grant 3; won many $L,M\n");
}

TEST(a_name_is_in_use_until_its_deletion_is_final)
{
    PLAY("A start: publish Top a; reserve $K; regulate 1\n"
         "A won: register Top $K; delete A1; register Top $K; delete A2 @5; register Top $K" IN_USE "; resign\n"
         "B start: tar 4\nB grant 4: reserve $K\nB lost: tar 5\nB grant 5: reserve $K",
         "A: regulating 0; won $K\nB: grant 4; lost $K; grant 5; won $K\n");
}
