// What the page does without, to stay small. Each says so when it is asked for.

#include "device/device.h"
#include "io/assimp/load_with_assimp.h"
#include "io/failure.h"
#include "io/gltf/compression.h"
#include "io/gltf/extensions.h"
#include "io/image/codecs.h"

namespace cistern {

std::unique_ptr<Device> open_cpu() { throw Error("the page renders only through WebGPU"); }

Scene io::load_with_assimp(const std::filesystem::path& /*path*/) {
  fail("the page reads glTF alone; `cistern view` reads OBJ and PLY too");
}

Image io::read_exr(const std::filesystem::path& /*path*/) {
  fail("the page reads .hdr maps alone; `cistern view` reads EXR too");
}

void io::gltf::decode_draco(Document& /*document*/, const std::vector<tinygltf::Primitive*>& primitives) {
  for (const tinygltf::Primitive* primitive : primitives) {
    if (primitive->extensions.contains(kDraco)) fail("the page cannot decode Draco, which `cistern view` can");
  }
}

}  // namespace cistern
