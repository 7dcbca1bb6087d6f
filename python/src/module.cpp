#include "bindings.h"

namespace cistern::python {
namespace {

template <typename Exception>
nb::handle bind_exception(nb::module_& module, const std::string& name, const char* help, nb::handle base) {
  PyObject* type = PyErr_NewExceptionWithDoc(("cistern._core." + name).c_str(), help, base.ptr(), nullptr);
  module.attr(name.c_str()) = nb::handle(type);
  const auto translate = [](const std::exception_ptr& thrown, void* raised) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Exception& error) {
      PyErr_SetObject(static_cast<PyObject*>(raised), in_keywords(error.what()).ptr());
    }
  };
  nb::register_exception_translator(translate, type);
  return type;
}

void bind(nb::module_& module) {
  // Python need not free what is still alive at exit, so such a warning would be no news.
  nb::set_leak_warnings(false);
  module.attr("version") = CISTERN_VERSION;
  const nb::handle error = bind_exception<Error>(
      module, "Error", "A file, scene or device cannot be used. The message names it, and the cause.", PyExc_Exception);
  bind_exception<Cancelled>(module, "Cancelled", "`Renderer.cancel` was called.", error);
  bind_parts(module);
  bind_keywords(module);
  bind_images(module);
  bind_scene(module);
  bind_film(module);
  bind_renderer(module);
  bind_viewport(module);
}

}  // namespace
}  // namespace cistern::python

NB_MODULE(_core, module) { cistern::python::bind(module); }  // NOLINT(performance-unnecessary-value-param)
