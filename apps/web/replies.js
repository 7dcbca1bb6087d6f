// An Emscripten library: how `exports.cpp` answers.
addToLibrary({
  page_reply__deps: ["$UTF8ToString"],
  page_reply__sig: "vppii",
  page_reply(json, pixels, width, height) {
    const bytes = new Uint8ClampedArray(HEAPU8.slice(pixels, pixels + 4 * width * height).buffer);
    Module.reply = { status: JSON.parse(UTF8ToString(json)), image: width && new ImageData(bytes, width, height) };
  },

  page_fail__sig: "vp",
  page_fail(message) {
    Module.reply = { error: UTF8ToString(message) };
  },
});
