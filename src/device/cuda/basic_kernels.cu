#define CISTERN_TIER kBasic
#include "device/cuda/kernels.cuh"
