#pragma once

#include <string>
#include <string_view>

namespace cistern::io {

/// The vertices and faces of a PLY file, as a file that Assimp reads rightly. It misreads whatever follows an element
/// that it does not know, and binary data that begins with a line feed.
///
/// Fails unless the header is sound and all the data is there. Assimp hangs on a cut header, makes up missing data,
/// and allocates for any count.
std::string mend_ply(std::string_view file);

}  // namespace cistern::io
