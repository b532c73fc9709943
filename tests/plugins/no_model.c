#include <fedwarp/api.h>

FW_API const int something_else;
const int something_else = 1;
