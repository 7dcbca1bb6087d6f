#pragma once

#include <fmt/format.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "cistern/parts.h"

// NumPy's arrays to and from the API's vectors. Errors name the argument.
namespace cistern::python {

namespace nb = nanobind;

template <typename... Arguments>
[[noreturn]] void fail(PyObject* type, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  const std::string message = fmt::format(format, std::forward<Arguments>(arguments)...);
  PyErr_SetObject(type, nb::steal(PyUnicode_DecodeFSDefault(message.c_str())).ptr());
  throw nb::python_error();
}

/// Stands for a side of any length.
inline constexpr std::size_t kAny = -1;
using Sides = std::vector<std::size_t>;

/// `value` as a contiguous NumPy array of that type, copied only if it must be.
nb::object conform(nb::handle value, std::string_view name, nb::dlpack::dtype type, const Sides& shape);

template <typename Scalar>
auto array_of(nb::handle value, std::string_view name, const Sides& shape) {
  return nb::cast<nb::ndarray<const Scalar, nb::c_contig>>(conform(value, name, nb::dtype<Scalar>(), shape));
}

/// `Row` is a `Scalar`, or an array of them.
template <typename Row, typename Scalar>
std::span<const Row> rows_in(const nb::ndarray<const Scalar, nb::c_contig>& array) {
  return {reinterpret_cast<const Row*>(array.data()), array.nbytes() / sizeof(Row)};
}

template <typename Row, typename Scalar>
std::vector<Row> copy_rows(const nb::ndarray<const Scalar, nb::c_contig>& array) {
  const auto rows = rows_in<Row>(array);
  return {rows.begin(), rows.end()};
}

/// Of an N x width array. None gives no rows.
template <typename Row>
std::vector<Row> read_rows(nb::handle value, std::string_view name) {
  if (value.is_none()) return {};
  return copy_rows<Row>(array_of<typename Row::value_type>(value, name, {kAny, std::tuple_size_v<Row>}));
}

/// Sixteen numbers, row by row.
Transform to_transform(const double* rows, std::string_view name);

/// A Python object that keeps `value` alive, and where it now lies.
template <typename T>
std::pair<nb::capsule, T*> keep(T value) {
  auto kept = std::make_unique<T>(std::move(value));
  nb::capsule owner(kept.get(), [](void* pointer) noexcept { delete static_cast<T*>(pointer); });
  return {std::move(owner), kept.release()};
}

/// Hands a vector to NumPy, with no copy.
template <typename Scalar, typename Row>
nb::object to_numpy(std::vector<Row> rows, const Sides& shape) {
  const auto [owner, kept] = keep(std::move(rows));
  return nb::ndarray<nb::numpy, Scalar>(kept->data(), shape.size(), shape.data(), owner).cast();
}

template <typename Row>
nb::object to_numpy(std::vector<Row> rows) {
  const Sides shape = {rows.size(), std::tuple_size_v<Row>};
  return to_numpy<typename Row::value_type>(std::move(rows), shape);
}

}  // namespace cistern::python
