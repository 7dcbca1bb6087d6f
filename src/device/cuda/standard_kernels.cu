#define CISTERN_TIER kStandard
#include "device/cuda/kernels.cuh"
