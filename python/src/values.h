#pragma once

#include <nanobind/stl/string.h>

#include <filesystem>
#include <optional>
#include <string>
#include <type_traits>

#include "arrays.h"
#include "cistern/lighting.h"
#include "cistern/settings.h"

// The API's fields as Python values. A `SettingInfo` gives each one's name, and its range or choices.
namespace cistern::python {

/// time-limit becomes time_limit.
std::string keyword_of(std::string_view name);

bool read_bool(nb::handle value, const SettingInfo& info);
/// The range is that of `info`, if it has one.
double read_number(nb::handle value, const SettingInfo& info);
std::uint32_t read_whole(nb::handle value, const SettingInfo& info);
std::size_t read_choice(nb::handle value, const SettingInfo& info);
/// A name may also be given as a number or a path.
std::string read_name(nb::handle value, const SettingInfo& info);
std::filesystem::path read_path(nb::handle value);
/// Bytes that are not UTF-8, as a file may hold, survive the trip to Python and back.
nb::object to_text(const std::string& text);
/// The double with the same shortest digits, so that 0.7 stays 0.7.
double widen(float value);

template <typename T>
constexpr bool kIsOptional = requires(T value) { value.has_value(); };

using UvMap = decltype(Texture::uv_map);

template <typename T>
T read(nb::handle value, const SettingInfo& info) {
  if constexpr (kIsOptional<T>) {
    return value.is_none() ? T() : T(read<typename T::value_type>(value, info));
  } else if constexpr (std::is_same_v<T, bool>) {
    return read_bool(value, info);
  } else if constexpr (std::is_enum_v<T>) {
    return T(read_choice(value, info));
  } else if constexpr (std::is_integral_v<T>) {
    return read_whole(value, info);
  } else if constexpr (std::is_floating_point_v<T>) {
    return T(read_number(value, info));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return read_name(value, info);
  } else if constexpr (std::is_same_v<T, Transform>) {
    return to_transform(array_of<double>(value, info.name, {4, 4}).data(), info.name);
  } else if constexpr (std::is_same_v<T, SunPosition>) {
    return rows_in<T>(array_of<float>(value, info.name, {2}))[0];
  } else if constexpr (std::is_same_v<T, UvMap>) {
    return rows_in<T>(array_of<float>(value, info.name, {2, 3}))[0];
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return rows_in<T>(array_of<float>(value, keyword_of(info.name), {3}))[0];
  } else {
    if (nb::isinstance<T>(value) && nb::inst_ready(value)) return nb::cast<const T&>(value);
    fail(PyExc_TypeError, "{} must be a {}, not {}", info.name, nb::type_name(nb::type<T>()).c_str(),
         nb::inst_name(value).c_str());
  }
}

/// A copy that cannot be changed, so that no change to it is silently lost.
template <typename T>
nb::object to_python(const T& value, const SettingInfo& info = {}) {
  if constexpr (kIsOptional<T>) {
    return value ? to_python(*value, info) : nb::none();
  } else if constexpr (std::is_enum_v<T>) {
    return to_text(info.choices.at(std::size_t(value)));
  } else if constexpr (std::is_same_v<T, float>) {
    return nb::float_(widen(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return to_text(value);
  } else if constexpr (std::is_same_v<T, SunPosition>) {
    return nb::make_tuple(widen(value.azimuth), widen(value.elevation));
  } else if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, UvMap>) {
    return std::apply([](const auto&... items) { return nb::make_tuple(to_python(items)...); }, value);
  } else {
    return nb::cast(value, nb::rv_policy::copy);
  }
}

/// For stubs: the annotation of what `read` takes, or else of what is given back.
template <typename T>
std::string annotation(const SettingInfo& info, bool taken) {
  if constexpr (kIsOptional<T>) {
    return annotation<typename T::value_type>(info, taken) + " | None";
  } else if constexpr (std::is_enum_v<T>) {
    return fmt::format("typing.Literal['{}']", fmt::join(info.choices, "', '"));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_same_v<T, bool> ? "bool" : std::is_integral_v<T> ? "int" : "float";
  } else if constexpr (std::is_same_v<T, std::string>) {
    return !taken ? "str" : info.name == "environment" ? "str | os.PathLike[str]" : "str | int";
  } else if constexpr (std::is_same_v<T, Texture>) {
    return "Texture";
  } else if constexpr (std::is_same_v<T, Transform>) {
    return taken ? "numpy.typing.ArrayLike" : "numpy.typing.NDArray[numpy.float64]";
  } else if constexpr (std::is_same_v<T, Vec3>) {
    return taken ? "numpy.typing.ArrayLike" : "tuple[float, ...]";
  } else {
    return taken ? "numpy.typing.ArrayLike" : "tuple[tuple[float, ...], ...]";
  }
}

/// Raises the TypeError for a keyword that is not among `known`, and suggests the nearest.
[[noreturn]] void refuse_keyword(nb::handle keyword, nb::handle known, std::string_view what);

}  // namespace cistern::python
