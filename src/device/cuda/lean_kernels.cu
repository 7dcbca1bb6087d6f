// The same kernels, for scenes whose materials have no `Extras`.
#define CISTERN_WITHOUT_EXTRA_LOBES
#include "device/cuda/kernels.cu"
