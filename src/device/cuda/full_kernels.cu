#define CISTERN_TIER kFull
#include "device/cuda/kernels.cuh"
