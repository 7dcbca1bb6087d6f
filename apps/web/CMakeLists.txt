# The loader and renderer for a browser. `make web` configures this with Emscripten, beside the native build.
cmake_minimum_required(VERSION 4.4)
project(CisternWeb LANGUAGES C CXX)

set(root "${PROJECT_SOURCE_DIR}/../..")
set(native "${PROJECT_BINARY_DIR}/..")
set(tools "${native}/web-tools")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O2 -DNDEBUG -fwasm-exceptions)

# These libraries are all headers. Links to the system's keep the rest of its headers out of sight.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/headers")
foreach(header fmt glm nlohmann stb tiny_gltf.h)
  find_path(folder_of_${header} "${header}" PATHS /usr/local/include /usr/include NO_DEFAULT_PATH
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${folder_of_${header}}/${header}" "${PROJECT_BINARY_DIR}/headers/${header}" SYMBOLIC)
endforeach()

file(GLOB decoder_sources "${tools}/meshoptimizer/src/*.cpp" "${tools}/libwebp/src/dec/*.c"
                          "${tools}/libwebp/src/dsp/*.c" "${tools}/libwebp/src/utils/*.c")
list(FILTER decoder_sources EXCLUDE
     REGEX "(enc|cost|ssim|_mips|_msa|_neon|_sse|analyzer|optimizer|simplifier|clusterizer)[^/]*$")
add_library(decoders STATIC ${decoder_sources})
target_include_directories(decoders SYSTEM
                           PUBLIC "${tools}/meshoptimizer/src" "${tools}/libwebp/src" "${tools}/libwebp")

file(GLOB sources CONFIGURE_DEPENDS *.cpp "${root}/src/io/*.cpp" "${root}/src/io/gltf/*.cpp" "${root}/src/scene/*.cpp"
     "${root}/src/render/*.cpp" "${root}/src/device/webgpu/browser/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(draco|draft|save_file|verify)\\.cpp$")
foreach(name src/device/device src/device/webgpu/heap src/device/webgpu/shader src/device/webgpu/webgpu_device
             src/io/image/bitmap src/io/image/exposure src/io/image/hdr apps/cli/subject apps/cli/terminal
             apps/viewer/live_settings apps/viewer/session)
  list(APPEND sources "${root}/${name}.cpp")
endforeach()

add_executable(cistern ${sources} "${native}/wgsl/shaders.cc")
target_include_directories(cistern PRIVATE serial "${root}/include" "${root}/src" "${root}/apps")
target_include_directories(cistern SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/headers" "${PROJECT_BINARY_DIR}/headers/stb")
target_compile_definitions(cistern PRIVATE CISTERN_WITH_WEBGPU FMT_HEADER_ONLY TINYGLTF_NO_STB_IMAGE
                                           TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(cistern PRIVATE decoders)

# The renderer waits for the GPU in the middle of a call, which JSPI allows.
# conda-forge's Emscripten cannot link above -O1.
set(libraries "${PROJECT_SOURCE_DIR}/replies.js" "${root}/src/device/webgpu/browser/gpu.js")
list(TRANSFORM libraries PREPEND "--js-library=" OUTPUT_VARIABLE library_options)
target_link_options(cistern PRIVATE -O1 -fwasm-exceptions --no-entry ${library_options} -sJSPI -Wno-experimental
  -sJSPI_EXPORTS=open_scene,render_frame -sEXPORTED_FUNCTIONS=_open_scene,_render_frame
  -sEXPORTED_RUNTIME_METHODS=ccall,FS -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB)
set_target_properties(cistern PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${native}/web" LINK_DEPENDS "${libraries}")

file(GLOB page_files CONFIGURE_DEPENDS "${root}/apps/viewer/page/*")
file(MAKE_DIRECTORY "${native}/web")
foreach(path IN LISTS page_files ITEMS backend.js worker.js)
  configure_file("${path}" "${native}/web/" COPYONLY)
endforeach()
