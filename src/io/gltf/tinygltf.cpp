// The packaged library is not linked: Debian's Draco exports another version of tinygltf under the same names, and
// the dynamic linker may pick that one.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
