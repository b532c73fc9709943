#include <fedwarp/engine.h>

FW_API const fw_model fw_this_model;
const fw_model fw_this_model = {.abi_version = FW_ABI_VERSION + 1};
