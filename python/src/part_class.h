#pragma once

#include "values.h"

namespace cistern::python {

/// What `Part` does for every field, whatever the types.
class Fields {
 public:
  void add(const std::string& name, const std::string& annotation, nb::handle initial);
  /// Of `__init__` or `replace`.
  std::string signature(std::string_view method, std::string_view result) const;
  /// Calls `set(index, value)` for each keyword.
  template <typename Set>
  void assign(const nb::dict& keywords, Set set) const {
    for (const auto [keyword, value] : keywords) set(find(keyword), value);
  }
  /// Those that are not at their defaults, as plain values.
  nb::dict changed(nb::handle self) const;
  nb::str repr(nb::handle self) const;

  std::string class_name;

 private:
  std::size_t find(nb::handle keyword) const;

  std::vector<std::string> names_;
  std::vector<std::string> defaults_;  ///< as `repr` spells them
  std::string parameters_;
};

/// Binds a plain struct as a class that is made from keywords, and can be printed, compared, copied and pickled. Each
/// Python object owns its struct, so no list can move it.
template <typename T>
class Part {
 public:
  /// A `frozen` part is one that is handed out by copy, where a change would be lost.
  Part(nb::module_& module, const char* name, const char* help, bool frozen = false)
      : class_(module, name, help), frozen_(frozen) {
    fields.class_name = name;
  }

  template <typename Value>
  Part& field(const char* name, Value T::* member, const char* help, const std::vector<std::string>& choices = {}) {
    const SettingInfo info = {"", name, help, 0, 0, choices};
    const auto get = [=](nb::handle self) { return view(self, nb::cast<T&>(self).*member, info); };
    const auto set = [=](T& part, nb::handle value) { part.*member = read<Value>(value, info); };
    const std::string taken = annotation<Value>(info, true);
    fields.add(name, taken, get(nb::cast(T())));
    setters.emplace_back(set);
    define(name, help, annotation<Value>(info, false), taken, get, set);
    return *this;
  }

  void finish() {
    class_
        .def(
            "__init__", [](T* self, const nb::kwargs& keywords) { new (self) T(with(T(), keywords)); },
            nb::sig(fields.signature("__init__", "None").c_str()))
        .def(
            "replace", [](const T& self, const nb::kwargs& keywords) { return with(self, keywords); },
            nb::sig(fields.signature("replace", fields.class_name).c_str()), "A copy, with these fields changed.")
        .def("__repr__", [](nb::handle self) { return fields.repr(self); })
        .def(
            "__eq__",
            [](nb::handle self, nb::handle other) {
              return nb::isinstance<T>(other) && fields.changed(self).equal(fields.changed(other));
            },
            nb::arg("other").none(), nb::sig("def __eq__(self, other: typing.Any) -> bool"))
        .def(
            "__getstate__", [](nb::handle self) { return nb::make_tuple(fields.changed(self)); },
            nb::sig("def __getstate__(self) -> typing.Any"))
        .def(
            "__setstate__", [](T& self, const nb::tuple& state) { new (&self) T(with(T(), nb::dict(state[0]))); },
            nb::sig("def __setstate__(self, state: typing.Any, /) -> None"));
  }

 private:
  void define(const std::string& name, const char* help, const std::string& given, const std::string& taken,
              const std::function<nb::object(nb::handle)>& get, const std::function<void(T&, nb::handle)>& set) {
    const std::string getter = fmt::format("def {}(self, /) -> {}", name, given);
    const std::string setter = fmt::format("def {}(self, value: {}, /) -> None", name, taken);
    const auto call_get = [get](nb::handle self) { return get(self); };
    if (frozen_) {
      class_.def_prop_ro(name.c_str(), call_get, help, nb::sig(getter.c_str()));
    } else {
      class_.def_prop_rw(
          name.c_str(), call_get, [set](T& self, nb::handle value) { set(self, value); }, nb::for_getter(help),
          nb::for_getter(nb::sig(getter.c_str())), nb::for_setter(nb::sig(setter.c_str())),
          nb::for_setter(nb::arg("value").none()));
    }
  }

  /// A matrix is a window on the part itself, so that `part.transform[0, 3] = 1` moves it.
  template <typename Value>
  static nb::object view(nb::handle self, Value& value, const SettingInfo& info) {
    if constexpr (std::is_same_v<Value, Transform>) {
      return nb::ndarray<nb::numpy, double>(value.data(), {4, 4}, self, {1, 4}).cast();
    } else {
      return to_python(value, info);
    }
  }

  static T with(T part, const nb::dict& keywords) {
    fields.assign(keywords, [&](std::size_t index, nb::handle value) { setters[index](part, value); });
    return part;
  }

  static inline Fields fields;
  static inline std::vector<std::function<void(T&, nb::handle)>> setters;
  nb::class_<T> class_;
  bool frozen_;
};

}  // namespace cistern::python
